"""The Discord client: starting, stopping, and joining and leaving servers."""

import logging

import discord
from discord import app_commands

from bot.chat import slash
from bot.chat.interactions import Interactions
from bot.chat.outbox import Outbox
from bot.jobs.scheduler import Scheduler
from core.club import Clubs, presence

log = logging.getLogger(__name__)


class Matinee(discord.AutoShardedClient):
    def __init__(self, clubs: Clubs, shard_count: int | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.clubs, self.scheduler = clubs, Scheduler(clubs, Outbox(self))
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._interactions = Interactions(clubs)
        slash.add_commands(self.tree, self._interactions.answer, self._interactions.complete)

    async def setup_hook(self) -> None:
        await slash.sync_if_changed(self.tree, self.clubs.folder.synced_commands)

    async def close(self) -> None:
        """Finish what has been started, answers included."""
        await self._interactions.finish()
        await self.scheduler.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._interactions.pressed(interaction)

    # Servers

    async def on_ready(self) -> None:
        log.info("Ready as %s, on %s servers.", self.user, len(self.guilds))
        self.scheduler.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await presence.note_joined(self.clubs, self.application_id or 0, [guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await presence.note_left(self.clubs, self.application_id or 0, guild.id)
