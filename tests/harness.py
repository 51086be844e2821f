"""A server of made-up people, talking to the real bot through simcord."""

import csv
import re
from pathlib import Path

import discord
from simcord.components import walk_components

from core.club import finding
from core.domain.records import NEW, Member, Viewing

DATA = Path(__file__).with_name("data")
NEW_YEAR = 1_798_804_800  # 2027-01-01, noon


BUTTON, SELECT, TEXT, THUMBNAIL, GALLERY, FILE = 2, 3, 10, 11, 12, 13
LINK = re.compile(r"(?<!\\)\[([^\]]*)\]\((https://[^)]*)\)")


class Clock:
    def __init__(self):
        self.now = NEW_YEAR

    def __call__(self):
        return self.now

    def pass_days(self, days):
        self.now += days * 86_400


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(components, file_names):
    """Discord's limits on a message, given as it goes over the wire."""
    parts = list(walk_components(components))
    assert len(parts) <= 40
    assert len(set(file_names)) == len(file_names) <= 10
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    assert all(text.strip() for text in texts)
    assert sum(map(_length, texts)) <= 4000
    ids = [part["custom_id"] for part in parts if part.get("custom_id")]
    assert len(set(ids)) == len(ids)
    assert all(_length(id) <= 100 for id in ids)
    for part in parts:
        if part["type"] == BUTTON:
            assert 0 < _length(part["label"]) <= 80
        if part["type"] == SELECT:
            options = part["options"]
            assert 0 < len({option["value"] for option in options}) == len(options) <= 25
            assert all(0 < _length(o[key]) <= 100 for o in options for key in ("label", "value"))
    shown = [p for p in parts if p["type"] in (THUMBNAIL, GALLERY, FILE)]
    assert len(shown) == len(file_names), "an attachment shows only through a component"


class Seen:
    """A message as a member sees it."""

    backend = None  # of the running test: only Discord's side knows whom a message notified

    def __init__(self, message, result=None):
        self.result, self.raw = result, message
        self.message = getattr(message, "message", message)
        self.private = self.message.flags.ephemeral
        assert not self.message.content
        assert not self.message.embeds
        components = [component.to_dict() for component in self.message.components]
        assert_within_limits(components, [file.filename for file in self.message.attachments])
        parts = list(walk_components(components))

        def of(kind):
            return [part for part in parts if part["type"] == kind]

        self.markdown = "\n".join(part["content"] for part in of(TEXT))
        self.text = _as_read(self.markdown)
        heading = self.markdown.partition("\n")[0]
        self.title = _as_read(heading) if heading.startswith("## ") else None
        self.links = dict(LINK.findall(self.markdown))
        self.links |= {b["label"]: b["url"] for b in of(BUTTON) if b.get("url")}
        self.thumbnails = [part["description"] for part in of(THUMBNAIL)]
        self.pictures = [item["description"] for part in of(GALLERY) for item in part["items"]]
        self._read_controls([b for b in of(BUTTON) if b.get("custom_id")], of(SELECT))

    def _read_controls(self, buttons, menus):
        self.buttons = {b["label"].removeprefix("✓ "): b["custom_id"] for b in buttons}
        self.disabled = [b["label"] for b in buttons if b.get("disabled")]
        options = [(menu, option) for menu in menus for option in menu["options"]]
        self.choices = {o["label"]: (menu["custom_id"], o["value"]) for menu, o in options}
        self.selected = [b["label"][2:] for b in buttons if b["label"].startswith("✓ ")]
        self.selected += [option["label"] for _, option in options if option.get("default")]
        self.checklists = [menu["custom_id"] for menu in menus if menu["min_values"] == 0]

    @property
    def pinged(self):
        """The accounts that it notified."""
        stored = self.backend.get_message(self.message.channel.id, self.message.id)
        assert not stored.ping_role_ids
        assert not stored.mention_everyone
        return set(stored.ping_user_ids)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text!r} {[*self.buttons, *self.choices]}"

    async def file(self, name):
        return await next(a for a in self.message.attachments if a.filename == name).read()

    def choice(self, label):
        """The ids of the menu and of its one choice whose label is, or contains, this."""
        if label in self.choices:
            return self.choices[label]
        [ids] = [ids for text, ids in self.choices.items() if label in text]
        return ids


def _as_read(markdown):
    text = re.sub(r"^(?:> |## |-# )+", "", LINK.sub(r"\1", markdown), flags=re.MULTILINE)
    return " ".join(re.sub(r"\\(.)|\*\*|\u200b", r"\1", text).split())


def fields(form):
    """What each field of a form holds as it opens."""
    boxes = [label["component"] for label in form.modal["components"]]
    return {box["custom_id"]: box.get("value", box.get("default")) for box in boxes}


class Person:
    def __init__(self, server, actor):
        self.server, self.actor = server, actor

    async def __call__(self, command, first=None, /, **options):
        """`await jamie("rate", "Sinners 5")`: as in Discord, bare text is the first option."""
        from bot.framework.command import COMMANDS

        if first is not None:
            assert COMMANDS[command].takes_bare_text, "Discord would drop it: name the option"
            options[COMMANDS[command].typed[0].name] = first
        return _answer(await self.actor.slash(self.server.channel, command, **options))

    async def press(self, seen, label):
        if label in seen.buttons:
            result = await self.actor.click(seen.raw, custom_id=seen.buttons[label])
        else:
            menu, value = seen.choice(label)
            result = await self.actor.select(seen.raw, [value], custom_id=menu)
        return result if result.modal else self._after_press(result, seen)

    async def tick(self, seen, *labels):
        """Leave exactly these ticked in a checklist."""
        chosen = [seen.choice(label) for label in labels]
        menu = chosen[0][0] if chosen else seen.checklists[0]
        values = [value for _, value in chosen]
        return self._after_press(await self.actor.select(seen.raw, values, custom_id=menu), seen)

    async def fill_in(self, form, first=None, /, **answers):
        """Fields that are not named keep what they hold. Bare text is for the first."""
        filled = {name: value for name, value in fields(form).items() if value is not None}
        if first is not None:
            answers[next(iter(fields(form)))] = first
        return _answer(await self.actor.submit_modal(form, filled | answers))

    def _after_press(self, result, seen):
        """The press's own answer or, if it has none, the pressed message as it now stands."""
        return _answer(result) if result.followups or result.response else self.server.current(seen)

    async def suggestions(self, command, option, text):
        choices = await self.actor.autocomplete(self.server.channel, command, option, text)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and 0 < len(c["value"]) <= 100 for c in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def preview(self, content, name="sheet.csv", **options):
        if isinstance(content, Path):
            content, name = content.read_bytes(), content.name
        data = content.encode() if isinstance(content, str) else content
        return await self("import", (name, data), **options)

    async def upload(self, content, name="sheet.csv"):
        return await self.press(await self.preview(content, name), "Import")

    async def rate(self, **scores):
        for title, score in scores.items():
            assert "gave it" in await self("rate", f"{title} (as typed)", rating=str(score))


class Server:
    """People come into being as they are named. `boss` has Manage Server."""

    def __init__(self, env):
        self.env, self.guild = env, env.create_guild()
        Seen.backend = env.backend
        self.channel = self.guild.create_text_channel("films")
        role = self.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
        self.boss = Person(self, self.guild.add_member(env.create_user("Boss"), roles=[role]))
        self._people = {}

    def __getitem__(self, name):
        if name not in self._people:
            self._people[name] = self.admit(self.env.create_user(name))
        return self._people[name]

    def admit(self, user):
        return Person(self, self.guild.add_member(user))

    def current(self, seen):
        """The message as it stands now."""
        return next(Seen(m) for m in self.channel.history() if m.id == seen.message.id)

    async def seed_the_horror_club(self):
        """Its sixteen ratings, stored as if each had been typed today."""
        club, rows = await self.env.bot.clubs.club(self.guild.id), _horror_club()
        films = {row["title"]: (await finding.find(club, row["title"])).film for row in rows}
        async with club.write() as store:
            for row in rows:
                await store.advance(1)
                newcomer = Member(NEW, row["name"], self[row["name"]].actor.id)
                member = await store.members.enrol(newcomer)
                film = await store.films.ensure(films[row["title"]])
                score = float(row["rating"]), 5
                await store.viewings.add(
                    Viewing(member.id, film.id, *score, club.today(), "discord", int(club.now()))
                )

    async def rate_like_the_horror_club(self):
        """Slower than seeding, and leaves the bot's guesses and the undo record too."""
        for row in _horror_club():
            await self[row["name"]]("rate", f"{row['title']} {row['rating']}")


def _horror_club():
    with (DATA / "horror-club.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _answer(result):
    assert result.acknowledged
    return Seen(result.followups[-1] if result.followups else result.response, result)
