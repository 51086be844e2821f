"""A stand-in for Discord's gateway and REST API, on loopback.

It times answers but never lets one expire, so that a busy machine fails no test.
"""

import asyncio
import itertools
import json
import socket
import time
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web
from discord import InteractionType
from simcord.components import walk_components

from tests.process import payloads

TOKEN = "made-up-for-the-stand-in"
PATIENCE = 120  # seconds, after which anything that is waited for has hung

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


def server_id(number):
    """Discord deals servers to shards by the bits from 22 up."""
    return number << 22


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return result


class Upload(NamedTuple):
    name: str
    data: bytes


class Exchange:
    """An interaction and what came of it. Await it for the answer."""

    def __init__(self, id, server, account):
        self.id, self.server, self.account = id, server, account
        self.sent_at = time.monotonic()
        self.first = self.final = None  # seconds to the answer or deferral, and to the answer
        self.answer, self.files = {}, []
        self._answered = asyncio.Event()

    def receive(self, sent, files):
        taken = time.monotonic() - self.sent_at
        self.first = self.first or taken
        if self.final is None and (sent.get("components") or "choices" in sent):
            self.final, self.answer, self.files = taken, sent, files
            self._answered.set()

    def __await__(self):
        yield from asyncio.wait_for(self._answered.wait(), PATIENCE).__await__()
        return self

    @property
    def _parts(self):
        return list(walk_components(self.answer.get("components", [])))

    @property
    def _markdown(self):
        return "\n".join(part["content"] for part in self._parts if "content" in part)

    @property
    def has_title(self):
        return self._markdown.startswith("## ")

    @property
    def text(self):
        return self._markdown.removeprefix("## ").removeprefix("[")

    @property
    def buttons(self):
        """With the choices of its menus, whose values do what a button's id does."""
        pressable = [part for part in self._parts if part.keys() >= {"label", "custom_id"}]
        choices = [choice for part in self._parts for choice in part.get("options", ())]
        ids = {part["label"]: part["custom_id"] for part in pressable}
        return ids | {choice["label"]: choice["value"] for choice in choices}


class _Session:
    """One shard's events, in order. Those that a dropped connection missed wait for a resume."""

    def __init__(self, id):
        self.id, self.events, self.socket, self._sender = id, [], None, None

    def dispatch(self, name, data):
        self.events.append({"op": _DISPATCH, "t": name, "d": data, "s": len(self.events) + 1})
        self._outbox.put_nowait(self.events[-1])

    def attach(self, socket, seen):
        self.detach()
        self.socket, self._outbox = socket, asyncio.Queue()
        for event in self.events[seen:]:
            self._outbox.put_nowait(event)
        self._sender = asyncio.create_task(self._send())

    def detach(self):
        if self._sender:
            self._sender.cancel()

    async def _send(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_json(await self._outbox.get())


class Discord:
    def __init__(self, servers=1, shards=1):
        self.servers = [server_id(number) for number in range(1, servers + 1)]
        self.shards, self.sessions = shards, {}
        self.handshakes = []  # ("identify" or "resume", shard)
        self.syncs = []  # each set of commands that was sent
        self._ids = itertools.count(1000)
        self._exchanges, self._uploads = {}, {}

    async def __aenter__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self._runner = web.AppRunner(self._routes(), access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
        return self

    async def __aexit__(self, *_):
        for session in self.sessions.values():
            session.detach()
        await self._runner.cleanup()

    # What members do

    def slash(self, server, account, command, /, **options):
        given, attachments = [], {}
        for name, value in options.items():
            if isinstance(value, Upload):
                id = str(next(self._ids))
                self._uploads[id], url = value.data, f"http://127.0.0.1:{self.port}/uploads/{id}"
                attachments[id] = {
                    "id": id,
                    "filename": value.name,
                    "size": len(value.data),
                    "url": url,
                    "proxy_url": url,
                }
                given.append({"name": name, "type": 11, "value": id})
            else:
                given.append(payloads.option(name, value))
        data = payloads.command(command, given) | {"resolved": {"attachments": attachments}}
        return self._interact(InteractionType.application_command, server, account, data)

    def autocomplete(self, server, account, command, option, text):
        data = payloads.command(command, [payloads.option(option, text) | {"focused": True}])
        return self._interact(InteractionType.autocomplete, server, account, data)

    def press(self, seen, label, account=None):
        data = {"component_type": 2, "custom_id": seen.buttons[label]}
        message = payloads.message(seen.id, seen.answer)
        return self._interact(
            InteractionType.component, seen.server, account or seen.account, data, message=message
        )

    def _interact(self, kind, server, account, data, **more):
        id = next(self._ids)
        exchange = self._exchanges[str(id)] = Exchange(id, server, account)
        interaction = payloads.interaction(id, kind, server, account, data) | more
        self.dispatch(server, "INTERACTION_CREATE", interaction)
        return exchange

    # The gateway

    def dispatch(self, server, name, data):
        self.sessions[self._shard_of(server)].dispatch(name, data)

    async def drop(self, shard, *, resumable):
        session = self.sessions[shard]
        session.detach()
        if not resumable:
            session.id = None
        await session.socket.close(code=4000)

    def _shard_of(self, server):
        return (server >> 22) % self.shards

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is not web.WSMsgType.TEXT:
                    break
                op, data = frame.json()["op"], frame.json()["d"]
                if op == _HEARTBEAT:
                    await asyncio.sleep(0.02)  # discord.py misreads an answer that is too prompt
                    await socket.send_json({"op": _ACK})
                elif op == _IDENTIFY:
                    self._identify(socket, data["shard"][0])
                elif op == _RESUME and not self._resume(socket, data["session_id"], data["seq"]):
                    await socket.send_json({"op": _INVALID_SESSION, "d": False})
        return socket

    def _identify(self, socket, shard):
        if shard in self.sessions:
            self.sessions[shard].detach()
        session = self.sessions[shard] = _Session(str(next(self._ids)))
        session.attach(socket, 0)
        servers = [server for server in self.servers if self._shard_of(server) == shard]
        ready = {
            "session_id": session.id,
            "resume_gateway_url": self._gateway_url,
            "shard": [shard, self.shards],
            "user": payloads.bot_user(),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", payloads.guild(server))
        self.handshakes.append(("identify", shard))

    def _resume(self, socket, id, seen):
        for shard, session in self.sessions.items():
            if session.id == id:
                session.attach(socket, seen)
                session.dispatch("RESUMED", {})
                self.handshakes.append(("resume", shard))
                return True
        return False

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    # The REST API

    def _routes(self):
        def for_the_bot(handle):
            async def handler(request):
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    return _json({"message": "401: Unauthorized", "code": 0}, 401)
                return _json(handle((await _body(request))[0]))

            return handler

        def edited(sent):
            return payloads.message(next(self._ids), sent)

        app = web.Application(client_max_size=2**27)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/uploads/{id}", self._download),
                web.get("/api/users/@me", for_the_bot(lambda _: payloads.bot_user())),
                web.get(
                    "/api/oauth2/applications/@me", for_the_bot(lambda _: payloads.application())
                ),
                web.get("/api/gateway/bot", for_the_bot(self._where_to_connect)),
                web.put("/api/applications/{id}/commands", for_the_bot(self._sync)),
                web.patch("/api/channels/{channel}/messages/{id}", for_the_bot(edited)),
                web.post("/api/channels/{channel}/messages", for_the_bot(edited)),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{id}/{token}", self._follow_up),
                web.route("*", "/api/webhooks/{id}/{token}/messages/@original", self._follow_up),
            ]
        )
        return app

    def _where_to_connect(self, _):
        return {"url": self._gateway_url, "shards": self.shards, "session_start_limit": {}}

    def _sync(self, commands):
        self.syncs.append(commands)
        ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
        return [command | ids for command in commands]

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _callback(self, request):
        exchange, (sent, files) = self._exchanges[request.match_info["token"]], await _body(request)
        if exchange.first:
            return _json({"message": "Already acknowledged.", "code": 40060}, 400)
        exchange.receive(sent.get("data", {}), files)
        return _json({"interaction": {"id": exchange.id, "response_message_id": exchange.id}})

    async def _follow_up(self, request):
        exchange, (sent, files) = self._exchanges[request.match_info["token"]], await _body(request)
        if not exchange.first:
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        exchange.receive(sent, files)
        return _json(payloads.message(exchange.id, sent))


async def _body(request):
    """Its JSON, and the names of its files."""
    try:
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read() or "{}"), []
        parts = {p.filename or p.name: await p.read() async for p in await request.multipart()}
    except ConnectionError:  # the bot was killed in mid-sentence
        raise web.HTTPBadRequest from None
    return json.loads(parts.pop("payload_json")), list(parts)


def _json(data, status=200):
    """With no charset: discord.py takes anything but the bare type for plain text."""
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")
