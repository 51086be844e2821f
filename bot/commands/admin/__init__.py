"""For managers."""

from bot.framework.command import group

group("admin", "Look after this server's films and members", manager=True)
