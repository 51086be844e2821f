"""Keeping a crash loop below the 1,000 log-ins a day at which Discord resets a bot's token.

Docker restarts a container at once if it lived for ten seconds, so the bot counts for itself.
"""

from pathlib import Path

PAUSE_SECONDS = 180  # 480 log-ins a day
_FREE_IN_AN_HOUR = 10


def pause_before_login(record: Path, now: float) -> float:
    """Note one more log-in, and say how many seconds it has to wait."""
    try:
        noted = record.read_text("ascii", errors="ignore").split() if record.exists() else []
        recent = [moment for moment in noted if moment.isdigit() and abs(now - int(moment)) < 3600]
        record.write_text("\n".join([*recent, str(int(now))]), "ascii")
    except OSError:
        return PAUSE_SECONDS  # a full disk may be the very cause of the crashes
    return PAUSE_SECONDS if len(recent) >= _FREE_IN_AN_HOUR else 0
