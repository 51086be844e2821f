"""Time every reply: python -m benchmarks.replies DATA_FOLDER [--only SECTION…] [--rounds N]

A time runs from the stand-in's sending of an interaction to its having the whole answer.
"""

import argparse
import asyncio
import io
import itertools
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from threadpoolctl import threadpool_limits

from benchmarks.servers import HEADS, SHEET_NAME, Group, catalogue_in, send, settle, spread
from bot import commands
from bot.console.parsing import parse
from bot.console.terminal import Console
from bot.framework.options import has_suggestions
from bot.jobs import REFRESH_AFTER
from core import files
from core.catalog import Catalog
from core.club.club import Clubs
from core.domain import limits
from core.store.folder import DataFolder
from tests.process.payloads import name_of
from tests.process.running import connected, environment
from tests.process.standin import Discord, Upload, server_id

CLUB = server_id(1)
NEWCOMER = CLUB - 1
UNKNOWN_FILM = "Sherlock Jr. (1924)"

QUESTIONS = [
    "/predict {film}",
    "/recommend",
    "/biases",
    "/biases films",
    "/leaderboard",
    "/leaderboard board:divisive",
    "/leaderboard board:harshest",
    "/film {film}",
    "/ratings",
    "/grid",
    "/taste",
    "/taste other:{friend}",
    "/recap",
    "/accuracy",
    "/pick",
    "/help",
    "/export",
    "/export server",
    "/export workbook",
]
# A newcomer does these in turn, and leaves the server as it was. `>` presses a button.
CHANGES = [
    "/rate {film} rating:3",
    "/unrate {film}",
    "/undo",
    "/watchlist add {unknown}",
    "/watchlist show",
    "/watchlist remove {unknown}",
    "/night {unknown}",
    "/rate {unknown} rating:2",
    "> Reveal",
    "/import",
    "> Import",
    "> Undo",
    "/admin scale 20",
    "> Undo",
    "/admin rename-film {film} title:A Working Title",
    "> Undo",
    "/admin relink-film {unknown} to:tt0013086",
    "> Undo",
    "/admin merge-films {unknown} into:{film}",
    "> Merge",
    "> Undo",
    "/admin delete-film {film}",
    "> Delete",
    "> Undo",
    "/admin link {sheet} account:{me}",
    "> Keep the sheet",
    "> Undo",
    "/admin rename-member {friend} name:Another Name",
    "> Undo",
    "/admin retire-member {friend}",
    "> Undo",
    "/admin delete-member {friend}",
    "> Delete",
    "> Undo",
    "/forget",
    "> Delete",
]
SMALL_EXPORT = Upload("ratings.csv", b"Date,Name,Year,Letterboxd URI,Rating\n,Safety Last!,1923,,4")


class Timings:
    def __init__(self):
        self.seconds, self.kinds, self.refused = defaultdict(list), {}, Counter()

    async def add(self, label, exchange):
        await exchange
        self.seconds[label].append(exchange.final)
        if "choices" in exchange.answer:
            self.kinds[label] = "autocomplete"
        elif exchange.files:
            self.kinds[label] = "chart" if exchange.files == ["chart.png"] else "file"
        elif not (exchange.has_title or "Undo" in exchange.buttons or ">" in label):
            self.refused[label, exchange.text.strip()[:70]] += 1
        return exchange

    def report(self, title):
        print(f"\n{title}\n{'':50}{HEADS}")
        for label, seconds in self.seconds.items():
            print(f"{label[:36]:37}{self.kinds.get(label, ''):13}{spread(seconds)}")
        for (label, text), number in self.refused.items():
            print(f"  {number} × {label} was refused: {text}")


class Rounds:
    """Each interaction comes just after a member's new rating, which is then undone."""

    def __init__(self, discord, group):
        self._discord, self._group, self._random = discord, group, Random(0)
        self.timings = Timings()

    async def play(self):
        for line in QUESTIONS:
            async with self._new_rating() as account:
                await self._type(account, line, blanks(self._group, self._random, account))
        await self._change_things()
        for command in commands.typed():
            for option in filter(has_suggestions, command.typed):
                await self._complete(command, option)

    @asynccontextmanager
    async def _new_rating(self):
        member, film = self._group.gap(self._random)
        rated = await self._type(CLUB + member, "/rate {unseen} rating:4", {"unseen": film})
        yield CLUB + member
        if "Undo" in rated.buttons:
            await self.timings.add("/rate > Undo", self._discord.press(rated, "Undo"))

    async def _type(self, account, line, filled):
        if line == "/import":
            exchange = self._discord.slash(CLUB, account, "import", file=SMALL_EXPORT)
        else:
            exchange = send(self._discord, CLUB, account, line.format(**filled))
        return await self.timings.add(line, exchange)

    async def _change_things(self):
        filled, shown = blanks(self._group, self._random, NEWCOMER), {}
        for line in CHANGES:
            async with self._new_rating():
                if line.startswith("/"):
                    shown = {b: origin for b, origin in shown.items() if b == "Reveal"}
                    name, seen = parse(line)[0].name, await self._type(NEWCOMER, line, filled)
                elif button := next((b for b in shown if b.startswith(line[2:])), None):
                    name, origin = shown[button]
                    pressed = self._discord.press(origin, button)
                    seen, shown = await self.timings.add(f"/{name} {line}", pressed), {}
                else:  # a question that the bot had no need to ask
                    continue
            shown |= dict.fromkeys(seen.buttons, (name, seen))

    async def _complete(self, command, option):
        kind = "member" if "Member" in str(option.kind) else "film"
        whole = name_of(CLUB + 1) if kind == "member" else self._group.film(self._random)
        text = whole[: self._random.randint(0, len(whole))]
        label = f"/{command.name}" if option.option.complete else "own " * option.option.own + kind
        async with self._new_rating() as account:
            exchange = self._discord.autocomplete(CLUB, account, command.name, option.name, text)
            await self.timings.add(f"completing {label}", exchange)


def blanks(group, random, account):
    friend = random.choice([a for a in range(CLUB, CLUB + group.accounts) if a != account])
    return {
        "film": group.film(random),
        "unknown": UNKNOWN_FILM,
        "sheet": SHEET_NAME,
        "friend": name_of(friend),
        "me": f"<@{account}>",
    }


async def settled(folder, data, name):
    group = Group(data, name, catalogue_in(folder, data))
    await settle(folder, {CLUB: group})
    return group


@asynccontextmanager
async def running(folder, servers=1, **settings):
    """The limit of commands a minute is lifted: a few members send hundreds."""
    async with (
        Discord(servers) as discord,
        connected(discord, folder, unlimited=True, **settings) as bot,
    ):
        yield discord, bot
    for complaint, number in Counter(bot.complaints()).items():
        print(f"  {number} × in the log: {complaint}")


def time_group(name):
    async def section(folder, data, rounds):
        group = await settled(folder, data, name)
        async with running(folder) as (discord, bot):
            await bot.says("Ready as")
            played = Rounds(discord, group)
            for _ in range(rounds):
                await played.play()
            played.timings.report(f"{group}; {bot.memory() / 1e6:.0f} MB at the end")

    return section


async def time_console(folder, data, rounds):
    group, random, timings = await settled(folder, data, "diarists"), Random(0), Timings()
    async with Clubs(folder, Catalog(folder.catalog)) as clubs:
        console = Console(clubs, io.StringIO())
        await group.import_to(await clubs.club(1))
        for line in QUESTIONS * rounds:
            member, film = group.gap(random)
            console.caller = console.caller._replace(
                account=member + 1, name=name_of(member + 1), manager=True
            )
            filled = {"film": group.film(random), "friend": SHEET_NAME, "unseen": film}
            for typed in ("/rate {unseen} rating:4", line, "/unrate {unseen}"):
                start = time.perf_counter()
                await console.enter(typed.format(**filled))
                timings.seconds[typed].append(time.perf_counter() - start)
    timings.report(f"The console, on {group}")


async def time_command_line(folder, data, rounds):
    catalogue_in(folder, data).close()
    small, large = data / "worked-examples/horror-club.csv", data / "groups/importers.csv"
    runs = [["--help"], ["demo"], ["demo", large]]
    runs += [[name, file] for name in ("read", "predict", "accuracy") for file in (small, large)]
    timings = Timings()
    for arguments in runs:
        label = " ".join(["matinee", *(Path(argument).name for argument in arguments)])
        taken = [_until_last_output(folder, arguments) for _ in range(1 + max(rounds // 4, 1))]
        timings.seconds[label] = taken[1:]  # the first compiles the bytecode
    timings.report("The command line, until its last output")


def _until_last_output(folder, arguments):
    start = last = time.perf_counter()
    with subprocess.Popen(
        [Path(sys.executable).with_name("matinee"), *arguments],
        env=environment(folder),
        cwd=folder.root,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        child.stdin.write(b"/predict 28 Years Later\n")
        child.stdin.close()
        while child.stdout.read1():
            last = time.perf_counter()
    if child.returncode:
        sys.exit(f"matinee {arguments} failed.")
    return last - start


@asynccontextmanager
async def bystanders(discord, bot, group, title):
    """Members of another server, who rate and ask five times a second meanwhile."""
    random, timings, asked = Random(0), Timings(), []

    async def ask():
        for line in itertools.cycle(["/rate {unseen} rating:4", "/predict {unseen}"]):
            member, film = group.gap(random)
            asked.append((line, send(discord, CLUB, CLUB + member, line.format(unseen=film))))
            await asyncio.sleep(0.2)

    start, asking = time.monotonic(), asyncio.create_task(ask())
    try:
        yield timings
    finally:
        asking.cancel()
    for line, exchange in asked:
        await timings.add(f"meanwhile {line}", exchange)
    timings.report(title)
    stalls = bot.stalls(since=start)
    print(
        f"  The event loop's longest stall: {1000 * max(stalls, default=0):.0f} ms;"
        f" {sum(stall >= 0.1 for stall in stalls)} of 100 ms or more"
    )


async def time_imports(folder, data, rounds):
    group, export = await settled(folder, data, "diarists"), data / "exports/letterboxd-large.csv"
    uploads = [Upload(f"{n}-{export.name}", export.read_bytes()) for n in range(1 + rounds // 4)]
    cases = {export.name: uploads, f"{limits.RATINGS_A_FILE:,} ratings": [_largest_sheet(data)]}
    async with running(folder, len(uploads) + 2, report_stalls=True) as (discord, bot):
        await bot.says("Ready as")
        await send(discord, CLUB, CLUB, "/pick")
        empty = iter(discord.servers[1:])
        for title, sent in cases.items():
            async with bystanders(discord, bot, group, f"Importing {title}") as timings:
                for upload in sent:
                    previewing = discord.slash(next(empty), NEWCOMER, "import", file=upload)
                    preview = await timings.add("/import", previewing)
                    done = await timings.add("/import > Import", discord.press(preview, "Import"))
                    timings.seconds["both"].append(preview.final + done.final)
            print(f"  {done.text.splitlines()[1]}; {bot.memory() / 1e6:.0f} MB afterwards")


def _largest_sheet(data):
    """MovieLens twice over, under other names."""
    rows = Group(data, "movielens", None).rows
    table = (
        [f"{copy}{row['member']}", row["title"], row["year"], float(row["rating"])]
        for copy in "ab"
        for row in rows
    )
    head = ["member", "title", "year", "rating"]
    text = files.csv_text([head, *itertools.islice(table, limits.RATINGS_A_FILE)])
    return Upload("sheet.csv", text.encode())


async def time_refresh(folder, data, rounds):
    """An old catalogue, which the bot rebuilds once it is ready, and then links films to."""
    catalog = catalogue_in(folder, data)
    group = Group(data, "diarists", catalog)
    await settle(folder, {CLUB: group, server_id(2): Group(data, "importers", catalog)})
    with closing(sqlite3.connect(folder.catalog)) as connection, connection:
        connection.execute("UPDATE edition SET stamp = stamp - ?", [REFRESH_AFTER])
    async with running(folder, 2, report_stalls=True) as (discord, bot):
        await send(discord, CLUB, CLUB, "/pick")
        async with bystanders(discord, bot, group, "Refreshing the catalogue"):
            await bot.says("The catalogue is refreshed")
            await asyncio.sleep(10)


SECTIONS = {
    **{name: time_group(name) for name in ("four-friends", "diarists", "importers", "movielens")},
    "console": time_console,
    "command-line": time_command_line,
    "imports": time_imports,
    "refresh": time_refresh,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda text: Path(text).absolute())
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()
    timed = {parse(line)[0].name for line in QUESTIONS + CHANGES if line.startswith("/")}
    if missing := {command.name for command in commands.typed()} - timed:
        sys.exit(f"Add these commands to the benchmark: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        tempfile.tempdir = scratch  # where the console saves its charts
        for name in options.only:
            folder = DataFolder(Path(scratch, name))
            asyncio.run(SECTIONS[name](folder, options.data, options.rounds))


if __name__ == "__main__":
    main()
