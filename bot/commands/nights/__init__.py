"""Movie night: choosing, planning and rating together."""

from bot.framework.command import group

group("watchlist", "Films still to see")
