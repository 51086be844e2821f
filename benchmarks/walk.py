"""A member who types every command, and then presses whatever the answers offer."""

import sqlite3
from contextlib import asynccontextmanager, closing
from random import Random

from discord import ComponentType, InteractionType

from benchmarks.servers import CLUB, SHEET_NAME, send
from benchmarks.timings import Timings
from bot import commands
from bot.chat import ids
from bot.console.parsing import parse
from bot.framework.command import COMMANDS
from bot.framework.options import has_suggestions
from tests.process import payloads
from tests.process.payloads import name_of
from tests.process.standin import Upload

NEWCOMER = CLUB - 1

# Asked by a member who has ratings.
QUESTIONS = [
    "/predict {film}",
    "/recommend",
    "/biases",
    "/leaderboard",
    "/film {film}",
    "/ratings",
    "/history",
    "/grid",
    "/taste",
    "/taste other:{friend}",
    "/recap",
    "/accuracy",
    "/pick",
    "/help",
    "/export",
]
# Made by a newcomer, who undoes what can be undone and is forgotten at the end.
CHANGES = [
    "/admin timezone Lisbon",
    "/deck",
    "/rate {film} rating:3",
    "/watchlist add Sherlock Jr. (1924)",
    "/watchlist show",
    "/watchlist remove Sherlock Jr. (1924)",
    "/night Safety Last! (1923)",
    "/past-night {film} date:yesterday",
    "/turns",
    "/plan tomorrow 8pm choosing:vote",
    "/plan sunday 8pm choosing:turns repeat:weekly",
    "/nights",
    "/import",
    "/letterboxd",
    "/admin channel",
    "/admin scale 20",
    "/admin rename-film {film} title:A Working Title",
    "/admin relink-film {film} to:tt0013086",
    "/admin merge-films {other} into:{film}",
    "/admin delete-film {film}",
    "/admin drop-poster {film}",
    "/admin link {sheet} same_as:{friend}",
    "/iam {sheet}",
    "/admin rename-member {friend} name:Another Name",
    "/admin retire-member {friend}",
    "/admin delete-member {friend}",
    "/rate {other} rating:3",
    "/unrate {other}",
    "/undo",
    "/forget",
]
KEPT = ("/admin timezone", "/watchlist add", "/rate {other}")  # a later line needs them
FORM_ANSWERS = {
    "rating": "3",
    "review": "Slow to start, and worth the wait.",
    "name": "A Guest",
    "date": "yesterday",
    "when": "tomorrow 9pm",
    "zone": "Lisbon",
    "film": "The General (1926)",
}
SMALL_EXPORT = Upload("ratings.csv", b"Date,Name,Year,Letterboxd URI,Rating\n,The Kid,1921,,4")
LAST = ("undo", "cancel", "reveal", "forget")  # after these, a card's other buttons are dead


class Walk:
    """Each interaction comes just after another member's new rating, so nothing is cached."""

    def __init__(self, discord, folder, group):
        self._discord, self._folder, self._group = discord, folder, group
        self._random, self._pressed = Random(0), set()
        self.timings, self.reached = Timings(), set()

    async def play(self):
        self._pressed.clear()
        for line in QUESTIONS:
            account = CLUB + self._random.randrange(self._group.accounts)
            await self._type(account, line, blanks(self._group, self._random, account))
        filled = blanks(self._group, self._random, NEWCOMER)
        for line in CHANGES:
            await self._type(NEWCOMER, line, filled)
        for command in commands.typed():
            for option in filter(has_suggestions, command.typed):
                if not option.option.account:  # Discord's own picker
                    await self._complete(command, option)

    @asynccontextmanager
    async def _new_rating(self):
        member, film = self._group.gap(self._random)
        rating = send(self._discord, CLUB, CLUB + member, f"/rate {film} rating:4")
        rated = await self.timings.add("/rate, a first rating", rating)
        yield
        if "Undo" in rated.buttons:
            await self._discord.press(rated, "Undo")

    async def _type(self, account, line, filled):
        self.reached.add(parse(line)[0].name)
        async with self._new_rating():
            if line == "/import":
                exchange = self._discord.slash(CLUB, account, "import", file=SMALL_EXPORT)
            else:
                exchange = send(self._discord, CLUB, account, line.format(**filled))
            await self.timings.add(line, exchange)
        if not line.startswith(KEPT):
            await self._explore(exchange)

    async def _explore(self, seen):
        """Each kind of control once a round, but every Undo."""
        controls = [(self._call(id), menu, id) for menu, id in _controls(seen)]
        for call, menu, id in sorted(controls, key=lambda each: each[0].name.startswith(LAST)):
            label, undoes = _label(call), call.name == "undo" and not menu
            if label in self._pressed and not undoes:
                continue
            self._pressed.add(label)
            self.reached.add(call.name)
            async with self._new_rating():
                answer = await self.timings.add(label, self._press(seen, call, menu, id))
            await self._explore(answer)

    def _press(self, seen, call, menu, id):
        kind, data = InteractionType.component, {"component_type": 2, "custom_id": id}
        if menu:
            data = {"component_type": 3, "custom_id": menu["custom_id"]}
            data["values"] = [id if menu["min_values"] else menu["options"][0]["value"]]
        if call.asks and not (menu and not menu["min_values"]):
            answers = {**call.options, **FORM_ANSWERS}
            boxes = [{"type": 4, "custom_id": f, "value": answers.get(f, "")} for f in call.fields]
            kind = InteractionType.modal_submit
            data = {"custom_id": id, "components": [{"type": 18, "component": b} for b in boxes]}
        message = payloads.message(seen.id, seen.answer)
        return self._discord._interact(kind, seen.server, seen.account, data, message=message)

    def _call(self, id):
        text = id.partition("|")[2]
        if text.startswith(ids._STASHED):
            with closing(sqlite3.connect(self._folder.database)) as connection:
                [(text,)] = connection.execute("SELECT text FROM stash WHERE id = ?", [text[1:]])
        return ids._read(text.partition(ids._THEN_REFRESH)[0]).call

    async def _complete(self, command, option):
        kind = "member" if "Member" in str(option.kind) else "film"
        whole = name_of(CLUB + 1) if kind == "member" else self._group.film(self._random)
        text = whole[: self._random.randint(0, len(whole))]
        own = f"own {kind}" if option.option.own else kind
        label = f"/{command.name} {option.name}" if option.option.complete else own
        async with self._new_rating():
            exchange = self._discord.autocomplete(CLUB, CLUB, command.name, option.name, text)
            await self.timings.add(f"completing {label}", exchange)


def blanks(group, random, account):
    friend = random.choice([a for a in range(CLUB, CLUB + group.accounts) if a != account])
    return {
        "film": group.film(random),
        "other": group.film(random),
        "sheet": SHEET_NAME,
        "friend": name_of(friend),
    }


def _controls(seen):
    """The id of each button, menu choice and checklist, with its menu if it has one."""
    for part in seen._parts:
        if part["type"] == ComponentType.string_select.value and part["min_values"]:
            yield from ((part, option["value"]) for option in part["options"])
        elif part["type"] == ComponentType.string_select.value:
            yield part, part["custom_id"]
        elif part.get("custom_id") and not part.get("disabled"):
            yield None, part["custom_id"]


def _label(call):
    """The command, with the fixed choices that make it another view."""
    parameters = COMMANDS[call.name].parameters
    views = [text for name, text in call.options.items() if parameters[name].option.choices]
    return " ".join(["press", call.name, *views, *(["next page"] if call.page else [])])
