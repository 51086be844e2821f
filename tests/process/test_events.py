"""A planned night's scheduled event, as it goes over the wire."""

import time
from datetime import datetime

import discord
from aiohttp import web

from core.domain.clock import DAY
from tests.process.running import connected
from tests.process.standin import Discord, _json, server_id

CLUB, HOST = server_id(1), 1
EXTERNAL, GUILD_ONLY, SCHEDULED = 3, 2, 1


class DiscordWithEvents(Discord):
    def __init__(self, may_create_events):
        super().__init__()
        self.events, self.refusals, self._allowed = {}, 0, may_create_events

    def _interact(self, *arguments, **more):
        rights = discord.Permissions.text() | discord.Permissions(view_channel=True)
        rights.create_events = self._allowed
        return super()._interact(*arguments, app_permissions=str(rights.value), **more)

    def _routes(self):
        app, events = super()._routes(), "/api/guilds/{server}/scheduled-events"
        app.add_routes(
            [
                web.post(events, self._create),
                web.route("*", events + "/{id}", self._event),
            ]
        )
        return app

    async def _create(self, request):
        if not self._allowed:
            self.refusals += 1
            return _json({"message": "Missing Permissions", "code": 50013}, 403)
        id = str(next(self._ids))
        fixed = {"id": id, "guild_id": request.match_info["server"], "status": SCHEDULED}
        self.events[id] = await request.json() | fixed | {"entity_id": None, "channel_id": None}
        return _json(self.events[id])

    async def _event(self, request):
        id = request.match_info["id"]
        if id not in self.events:
            return _json({"message": "Unknown Guild Scheduled Event", "code": 10070}, 404)
        if request.method == "DELETE":
            del self.events[id]
            return web.Response(status=204)
        if request.method == "PATCH":
            self.events[id] |= await request.json()
        return _json(self.events[id])

    def starts(self):
        times = (event["scheduled_start_time"] for event in self.events.values())
        return [datetime.fromisoformat(text).timestamp() for text in times]

    def ask(self, command, **options):
        """Make a call that only a button or a form makes."""
        pairs = "|".join(f"{name}={value}" for name, value in options.items())
        data = {"component_type": 2, "custom_id": f"00|{command}|0|0|0||{pairs}"}
        return self._interact(discord.InteractionType.component, CLUB, HOST, data)


async def test_the_event_follows_a_move_a_film_and_a_cancel(folder):
    start = int(time.time()) + 5 * DAY
    async with DiscordWithEvents(True) as standin, connected(standin, folder) as bot:
        card = await standin.slash(CLUB, HOST, "plan", when=f"<t:{start}>", film="Heat")
        assert "Create Events" not in card.text
        await bot.shows(lambda: standin.starts() == [start])
        [event] = standin.events.values()
        assert event["name"] == "Movie night: Heat"
        assert (event["entity_type"], event["privacy_level"]) == (EXTERNAL, GUILD_ONLY)
        assert event["entity_metadata"] == {"location": "#channel-0"}
        assert event["scheduled_end_time"] > event["scheduled_start_time"]

        await standin.ask("move night", night=1, when=f"<t:{start + DAY}>")
        await bot.shows(lambda: standin.starts() == [start + DAY])
        assert list(standin.events) == [event["id"]]

        standin.events.clear()  # someone deletes it
        await standin.ask("pick film", night=1, film="Up")
        await bot.shows(lambda: [e["name"] for e in standin.events.values()] == ["Movie night: Up"])

        await standin.ask("cancel night", night=1)
        await bot.shows(lambda: not standin.events)
        assert not bot.complaints()


async def test_without_the_permission_a_manager_is_told_once(folder):
    start = int(time.time()) + 5 * DAY
    async with DiscordWithEvents(False) as standin, connected(standin, folder) as bot:
        first = await standin.slash(CLUB, HOST, "plan", when=f"<t:{start}>")
        second = await standin.slash(CLUB, HOST, "plan", when=f"<t:{start + DAY}>")
        assert "Create Events" in first.text
        assert "Create Events" not in second.text
        assert "Create Events" in (await standin.ask("night card", night=1)).text
        await bot.shows(lambda: standin.refusals == 2)
        assert not bot.complaints()
