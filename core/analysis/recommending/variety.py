"""From an order of merit to a list that does not repeat itself."""

import numpy as np

from core.analysis.model.arrays import Bools, Ints
from core.analysis.recommending.pool import Pool

_FAMOUS = 750_000  # votes
_FAMOUS_IN_TEN = 3
_PLACES_A_DIRECTOR = 5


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
