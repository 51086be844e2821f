"""The real `matinee`, pointed at the stand-in: python -m tests.process.launcher SETTINGS ARGUMENT…

SETTINGS is a JSON object of `launch`'s parameters.
"""

import asyncio
import json
import os
import sys
import time
from pathlib import Path

import discord
import yarl

from bot import cli
from bot.chat import logins
from core.domain import limits

_TICK, _NOTABLE_STALL = 0.005, 0.01


def launch(port, migrations=None, report_stalls=False, unlimited=False):
    _confine_to(port)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"  # webhooks use the same Route
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = _no_pause
    if migrations:
        _migrate_from(Path(migrations))
    if report_stalls:
        _report_stalls()
    if unlimited:
        limits.COMMANDS_A_MINUTE = sys.maxsize
        logins.PAUSE_SECONDS = 0
    cli.main()


def _confine_to(port):
    def check(event, arguments):
        if event in ("socket.connect", "socket.sendto"):
            address = arguments[1]
        elif event == "socket.getaddrinfo":
            address = arguments[:2]
        else:
            return
        if address != ("127.0.0.1", port):
            raise PermissionError(f"{address} is not the stand-in")

    sys.addaudithook(check)


async def _no_pause(client, shard, *, initial=False):
    """Discord wants 5 s between identifications. The stand-in does not."""


def _migrate_from(folder):
    from core.store import schema

    migrate = schema.migrate

    def announced(*arguments):
        _say("migrating")
        migrate(*arguments)
        _say("migrated")

    schema.MIGRATIONS, schema.migrate = folder, announced


def _report_stalls():
    connect = discord.AutoShardedClient.connect

    def tick(due):
        if (late := (now := time.monotonic()) - due) > _NOTABLE_STALL:
            _say(f"stalled {late:.4f} s until {now:.4f}")
        asyncio.get_running_loop().call_later(_TICK, tick, now + _TICK)

    def watched(client):
        tick(time.monotonic())
        return connect(client)

    discord.AutoShardedClient.connect = watched


def _say(line):
    os.write(1, f"{line}\n".encode())


if __name__ == "__main__":
    launch(**json.loads(sys.argv.pop(1)))
