"""Moments are Unix seconds. Days are those of the club's own time zone."""

from datetime import UTC, date, datetime, time, tzinfo

MINUTE, HOUR, DAY = 60, 3_600, 86_400


def start_of(day: date | None, zone: tzinfo = UTC) -> int:
    """The day's first moment. What has no day counts as earlier than all that has."""
    return max(0, int(datetime.combine(day, time(), zone).timestamp())) if day else 0


def read_day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
