"""Who is asking, and what the bot may do where they ask."""

from collections.abc import Mapping
from typing import Any, cast

import discord
from cachetools import TTLCache

from bot.chat.reply import UNDELIVERED, pressed_publicly
from bot.framework.command import Caller
from core.domain.titles import tidy

_AVATAR_PIXELS = 128


class Callers:
    """Goes by the payload, as a server can have the commands without the bot among its members."""

    def __init__(self) -> None:
        # Only a command's payload names whom it mentions, and its Confirm button needs them too.
        self._mentioned: TTLCache[tuple[int | None, int], str] = TTLCache(1000, ttl=15 * 60)

    def of(self, interaction: discord.Interaction) -> Caller:
        self._note_mentions(interaction)
        user, rights = interaction.user, interaction.app_permissions
        guild = interaction.client.get_guild(interaction.guild_id or 0)

        async def name_of(account: int) -> str | None:
            if name := self._mentioned.get((interaction.guild_id, account)):
                return name
            try:
                member = guild and (guild.get_member(account) or await guild.fetch_member(account))
            except UNDELIVERED:
                return None
            return _name(member) if member and not member.bot else None

        def can_post_in(id: int) -> bool:
            channel = guild.get_channel_or_thread(id) if guild else None
            return bool(channel and _may_post(channel, channel.permissions_for(channel.guild.me)))

        voice = user.voice.channel if isinstance(user, discord.Member) and user.voice else None
        return Caller(
            user.id,
            _name(user),
            manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
            channel=interaction.channel_id,
            room=list(voice.voice_states) if voice else (),  # `members` is empty after a restart
            name_of=name_of,
            avatar=_avatar(user),
            pressed_publicly=pressed_publicly(interaction),
            can_post=bool(guild) and _may_post(interaction.channel, rights),
            can_post_in=can_post_in,
            can_create_events=bool(guild) and rights.create_events,
        )

    def forget(self, server: int, account: int) -> None:
        self._mentioned.pop((server, account), None)

    def _note_mentions(self, interaction: discord.Interaction) -> None:
        resolved = cast(Mapping[str, Any], interaction.data or {}).get("resolved", {})
        for id, member in resolved.get("members", {}).items():
            user = resolved["users"][id]
            if not user.get("bot"):
                name = tidy(member.get("nick") or user.get("global_name") or "")
                self._mentioned[interaction.guild_id, int(id)] = name or user["username"]


def _may_post(channel: object, rights: discord.Permissions) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    may_send = rights.send_messages_in_threads if in_thread else rights.send_messages
    return rights.view_channel and may_send and rights.attach_files


def _name(user: discord.abc.User) -> str:
    return tidy(user.display_name) or user.name


def _avatar(user: discord.User | discord.Member) -> str | None:
    if user.display_avatar == user.default_avatar:
        return None
    return user.display_avatar.replace(size=_AVATAR_PIXELS, format="png").url
