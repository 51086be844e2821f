"""Time zones, as people name them."""

from functools import cache
from zoneinfo import available_timezones

from rapidfuzz import fuzz, process

from core.domain.titles import name_key

_REGIONS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
    "UTC",
)
# What people call a zone that changes its clocks. The database's own "EST" never does.
_NICKNAMES = {
    "America/New_York": ("eastern", "est", "edt", "et"),
    "America/Chicago": ("central", "cst", "cdt", "ct"),
    "America/Denver": ("mountain", "mst", "mdt", "mt"),
    "America/Los_Angeles": ("pacific", "pst", "pdt", "pt"),
    "Europe/London": ("uk", "gmt", "bst"),
    "Europe/Berlin": ("cet", "cest"),
    "Asia/Kolkata": ("india",),
    "Australia/Sydney": ("aest", "aedt"),
}
_CLOSE = 75  # rapidfuzz's ratio


def zone_named(text: str) -> str | None:
    """`America/New_York`, for that or for "new york" or "Eastern"."""
    return _zones_by_key().get(name_key(text))


def zones_like(text: str, limit: int) -> list[str]:
    """Those that start so, then those that contain it, then near misses."""
    key, zones = name_key(text), _zones_by_key()
    if not key:
        return list(_NICKNAMES)[:limit]
    containing = sorted((k for k in zones if key in k), key=lambda k: (k.index(key) > 0, len(k)))
    close = process.extract(key, list(zones), scorer=fuzz.ratio, score_cutoff=_CLOSE)
    keys = [*containing, *(found for found, _, _ in close)]
    return list(dict.fromkeys(zones[found] for found in keys))[:limit]


@cache
def _zones_by_key() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if zone.startswith(_REGIONS))
    cities = {name_key(zone.rpartition("/")[2]): zone for zone in zones}
    nicknames = {name: zone for zone, names in _NICKNAMES.items() for name in names}
    return cities | {name_key(zone): zone for zone in zones} | nicknames
