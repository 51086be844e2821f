"""The Discord client: starting, stopping, and joining and leaving servers."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import slash
from bot.chat.interactions import Interactions
from bot.chat.nights import NightMessages
from bot.jobs import Chores
from core.club import upkeep
from core.club.club import Clubs

log = logging.getLogger(__name__)


class Matinee(discord.AutoShardedClient):
    def __init__(self, clubs: Clubs, shard_count: int | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.clubs, self._night_messages, self._chores = (
            clubs,
            NightMessages(self, clubs),
            Chores(clubs),
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._interactions = Interactions(clubs, self._night_messages)
        slash.add_commands(self.tree, self._interactions.answer, self._interactions.complete)

    async def setup_hook(self) -> None:
        await slash.sync_if_changed(self.tree, self.clubs.folder.synced_commands)

    async def close(self) -> None:
        """Finish what has been started, answers included."""
        self._interactions.stopping = True
        self._deadlines.cancel()
        self._upkeep.cancel()
        await self.clubs.workers.idle()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._interactions.pressed(interaction)

    # Servers

    async def on_ready(self) -> None:
        log.info("Ready as %s, on %s servers.", self.user, len(self.guilds))
        for timer in (self._deadlines, self._upkeep):
            if not timer.is_running():
                timer.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.note_move(self.clubs, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info(
            "Removed from server %s. Its data is kept for %s days.", guild.id, upkeep.GRACE_DAYS
        )
        await upkeep.note_move(self.clubs, guild.id, present=False)

    @tasks.loop(seconds=15)
    async def _deadlines(self) -> None:
        await asyncio.wait([self.clubs.workers.start(self._night_messages.reveal_due())])

    @tasks.loop(minutes=5)
    async def _upkeep(self) -> None:
        # A server in an outage stays among `guilds`, marked unavailable.
        await self._chores.run(lambda: [guild.id for guild in self.guilds])
