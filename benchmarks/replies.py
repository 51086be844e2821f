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
from collections import Counter
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from threadpoolctl import threadpool_limits

from benchmarks.servers import CLUB, SHEET_NAME, Group, catalogue_in, send, settle
from benchmarks.timings import Timings
from benchmarks.walk import NEWCOMER, QUESTIONS, Walk
from bot.console.clock import MovableClock
from bot.console.terminal import Console
from bot.framework.command import COMMANDS
from core import files
from core.catalog import Catalog
from core.club.club import Clubs
from core.domain import limits
from core.domain.clock import DAY
from core.store.folder import DataFolder
from tests.process.payloads import name_of
from tests.process.running import connected, environment
from tests.process.standin import Discord, Upload, server_id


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
            played = Walk(discord, folder, group)
            for _ in range(rounds):
                await played.play()
            played.timings.report(f"{group}; {bot.memory() / 1e6:.0f} MB at the end")
            print(f"  Peak memory: {bot.peak_memory() / 1e6:.0f} MB")
            print(f"  No control led to: {', '.join(sorted(set(COMMANDS) - played.reached))}")

    return section


async def time_console(folder, data, rounds):
    group, random, timings = await settled(folder, data, "diarists"), Random(0), Timings()
    async with Clubs(folder, Catalog(folder.catalog)) as clubs:
        console = Console(clubs, MovableClock(), io.StringIO())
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
    runs += [
        [name, file]
        for name in ("read", "predict", "recommend", "accuracy")
        for file in (small, large)
    ]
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
            print(
                f"  {done.text.splitlines()[1].strip('*')}; {bot.memory() / 1e6:.0f} MB afterwards"
            )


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
        connection.execute("UPDATE edition SET stamp = stamp - ?", [8 * DAY])
    async with running(folder, 2, report_stalls=True) as (discord, bot):
        await send(discord, CLUB, CLUB, "/pick")
        async with bystanders(discord, bot, group, "Refreshing the catalogue"):
            await bot.says("The catalogue is refreshed")
            await asyncio.sleep(10)


SECTIONS = {
    **{
        name: time_group(name)
        for name in ("bad-movies", "graders", "diarists", "importers", "movielens")
    },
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
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        tempfile.tempdir = scratch  # where the console saves its charts
        for name in options.only:
            folder = DataFolder(Path(scratch, name))
            asyncio.run(SECTIONS[name](folder, options.data, options.rounds))


if __name__ == "__main__":
    main()
