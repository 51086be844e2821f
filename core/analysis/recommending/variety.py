"""From an order of merit to a list that does not repeat itself, or start a series halfway."""

import numpy as np

from core.analysis.model.arrays import Bools, Ints
from core.analysis.recommending.pool import Pool
from core.domain.facts import Kind

_FAMOUS = 750_000  # votes
_FAMOUS_IN_TEN = 3
_PLACES_A_DIRECTOR = 5
# A film that comes much later, or is far better known, is a remake or stands by itself.
_SEQUEL_WITHIN, _FORERUNNERS_VOTES = 15, 0.4  # years, and a share of the later film's votes
_PARTS_BACK = 3


def too_soon(pool: Pool, seen: Bools) -> Bools:
    """Sequels to a film that they have not seen, unless they have got further in the series."""
    series, year, votes = pool.family("series"), pool.fact("year"), pool.fact("votes")
    reached = np.zeros(len(pool))
    np.fmax.at(reached, series[seen], year[seen])
    is_a_part = (np.bincount(series)[series] > 1) & ~(pool.fact("kind") > Kind.FILM)
    ahead = is_a_part & (year > reached[series])
    in_order = np.flatnonzero(ahead)[np.lexsort([year[ahead], series[ahead]])]
    waits = np.zeros(len(pool), bool)
    for back in range(1, _PARTS_BACK + 1):
        earlier, later = in_order[:-back], in_order[back:]
        gap = year[later] - year[earlier]
        follows = (series[earlier] == series[later]) & (gap > 0) & (gap <= _SEQUEL_WITHIN)
        waits[later] |= follows & (votes[earlier] >= _FORERUNNERS_VOTES * votes[later])
    return waits


def varied(pool: Pool, order: Ints, limit: int, exempt: Bools) -> list[int]:
    """Fill each place with the best film that brings no series twice, and no director or fame
    too often. If there is none, take the best that is left. A longer list starts the same way.
    """
    series, directors = pool.family("series")[order], pool.family("director")[order]
    famous, exempt = pool.fact("votes")[order] > _FAMOUS, exempt[order]
    left = np.ones(len(order), bool)
    same_series, same_director = np.zeros(len(order)), np.zeros(len(order))
    chosen: list[int] = []
    for place in range(min(limit, len(order))):
        room_for_fame = famous[chosen].sum() < (place + 1) * _FAMOUS_IN_TEN / 10
        fresh = (same_series == 0) & (same_director <= place // _PLACES_A_DIRECTOR)
        welcome = left & (exempt | (fresh & (~famous | room_for_fame)))
        best = int(np.argmax(welcome if welcome.any() else left))
        chosen.append(best)
        left[best] = False
        same_series += series == series[best]
        same_director += directors == directors[best]
    return [int(place) for place in order[chosen]]
