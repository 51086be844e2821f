"""What a button needs that does not fit in its id. It lasts as long as an undo."""

from collections.abc import Sequence

from core.club.club import Club
from core.domain.clock import DAY
from core.domain.limits import UNDO_DAYS


async def keep(club: Club, account: int, texts: Sequence[str]) -> list[int]:
    expires_at = club.now() + UNDO_DAYS * DAY
    async with club.write(affects_figures=False) as store:
        return [await store.payloads.put(account, expires_at, text) for text in texts]


async def fetch(club: Club, id: int) -> str | None:
    return await club.read.payloads.text(id, club.now())
