"""Many servers at once: python -m benchmarks.load DATA_FOLDER [--seconds N] [--servers N]"""

import argparse
import asyncio
import re
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from benchmarks.servers import SMALL_GROUPS, Group, catalogue_in, send, settle
from benchmarks.timings import HEADS, spread
from core.store.folder import DataFolder
from tests.process.running import connected
from tests.process.standin import Discord, Exchange

DEADLINE = 3  # seconds, for Discord to have an answer or a deferral
SHARES = {"importers": 0.01, "diarists": 0.1}  # the other servers are small
MIX = {
    "rating": (0.2, ["/rate {film} rating:{score}"]),
    "chart": (0.05, ["/biases", "/ratings", "/grid", "/recap", "/accuracy"]),
    "text": (
        0.75,
        [*["/predict {film}"] * 3, "/film {film}", "/leaderboard", "/recommend", "/pick"],
    ),
}


class Asked(NamedTuple):
    kind: str
    group: Group
    exchange: Exchange


def deal(data, catalog, servers):
    names = [name for name, share in SHARES.items() for _ in range(int(share * len(servers)) or 1)]
    names += SMALL_GROUPS * len(servers)
    groups = {name: Group(data, name, catalog) for name in dict.fromkeys(names)}
    return {server: groups[name] for server, name in zip(servers, names, strict=False)}


async def ask(discord, groups, seconds, rate):
    """At random moments, whatever has been answered. A server is as busy as √ratings."""
    random, asked, start = Random(0), [], time.monotonic()
    weights = [len(group.rows) ** 0.5 for group in groups.values()]
    moments = sorted(random.uniform(0, seconds) for _ in range(seconds * rate))
    servers = random.choices(list(groups), weights, k=len(moments))
    kinds = random.choices(list(MIX), [share for share, _ in MIX.values()], k=len(moments))
    for moment, server, kind in zip(moments, servers, kinds, strict=True):
        member, film = groups[server].gap(random)
        line = random.choice(MIX[kind][1]).format(film=film, score=random.randint(1, 5))
        await asyncio.sleep(start + moment - time.monotonic())
        asked.append(Asked(kind, groups[server], send(discord, server, server + member, line)))
    return asked


async def weigh(bot, samples):
    while True:
        samples.append(bot.memory() / 1e6)
        await asyncio.sleep(1)


def report_times(asked):
    late = sum((a.exchange.first or DEADLINE) >= DEADLINE for a in asked)
    answered = [a for a in asked if a.exchange.final]
    refused = sum("too busy" in a.exchange.text for a in answered)
    deferred = sum(a.exchange.first != a.exchange.final for a in answered)
    print(
        f"{len(asked):,} commands: {late:,} missed {DEADLINE} s, {deferred:,} were deferred,"
        f" {refused:,} were refused, {len(asked) - len(answered):,} were never answered"
        f"\n{'':36}{HEADS}"
    )
    print(f"{'answer or deferral':36}{spread([a.exchange.first for a in answered])}")
    parts = {kind: [a for a in answered if a.kind == kind] for kind in MIX}
    for name in SHARES:
        parts[name] = [a for a in answered if a.group.name == name]
    for a in answered:
        minute = int(a.exchange.sent_at - asked[0].exchange.sent_at) // 60
        parts.setdefault(f"minute {minute + 1}", []).append(a)
    for name, part in parts.items():
        print(f"{name:36}{spread([a.exchange.final for a in part])}")


def report_losses(folder, asked):
    """A film's id is in its reply's buttons."""
    rated = [a.exchange for a in asked if a.kind == "rating"]
    confirmed = [exchange for exchange in rated if "Undo" in exchange.buttons]
    with closing(sqlite3.connect(folder.database)) as connection:
        query = "SELECT account, film FROM viewing JOIN member ON member.id = member"
        stored = set(connection.execute(f"{query} WHERE source = 'discord'"))
    given = {(e.account, int(re.search(r"film=\[#(\d+)", str(e.answer))[1])) for e in confirmed}
    print(f"{len(rated):,} ratings: {len(confirmed):,} confirmed, {len(given - stored)} lost")


async def report(folder, options):
    async with Discord(options.servers) as discord:
        groups = deal(options.data, catalogue_in(folder, options.data), discord.servers)
        await settle(folder, groups)
        print(*(f"{number:,} × {g}" for g, number in Counter(groups.values()).items()), sep="\n")
        async with connected(discord, folder, report_stalls=True) as bot:
            await bot.says("Ready as")
            process, megabytes = psutil.Process(bot.child.pid), []
            process.cpu_percent()
            weighing = asyncio.create_task(weigh(bot, megabytes))
            asked = await ask(discord, groups, options.seconds, options.rate)
            busy = process.cpu_percent()
            waiting = [a.exchange for a in asked if not a.exchange.final]
            await asyncio.gather(*waiting, return_exceptions=True)
            weighing.cancel()
            peak = max(*megabytes, bot.peak_memory() / 1e6)
    report_times(asked)
    report_losses(folder, asked)
    tenths = (f"{megabytes[(len(megabytes) - 1) * tenth // 10]:.0f}" for tenth in range(11))
    print(f"MB at each tenth of the run: {' '.join(tenths)}; at most {peak:.0f}")
    print(f"{'stalls of the loop, over 10 ms':36}{spread(bot.stalls(asked[0].exchange.sent_at))}")
    print(f"CPU: {busy:.0f}% of a core. In the log: {Counter(bot.complaints()).most_common(5)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--servers", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--rate", type=int, default=10, help="commands a second")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(report(DataFolder(Path(scratch, "data")), parser.parse_args()))


if __name__ == "__main__":
    main()
