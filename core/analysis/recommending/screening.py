"""Which films may be offered at all."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.analysis.model.arrays import Bools
from core.analysis.recommending.pool import Candidate, Pool
from core.domain.facts import GEM_RATING, GEM_VOTES, Kind, genre_bits

# A wide public that rates a film 8.0 gives it at least this many votes, and ten times as many for
# each step up. IMDb's organised fans came with this century.
_ACCLAIMED, _ACCLAIMED_VOTES, _TENFOLD_STEP = 8.0, 120_000, 0.65
_FANS_SINCE = 2000


class Filters(NamedTuple):
    """What was asked for."""

    genres: int = 0  # bits, of which a film needs one
    minutes: int | None = None
    decade: int | None = None  # its first year
    directed: pd.DataFrame | None = None  # the facts of one director's films, by IMDb id
    gems: bool = False


class Wanted(NamedTuple):
    """What narrows the choice."""

    filters: Filters = Filters()
    listed: Collection[int] = ()  # the server's films on a watchlist that counts for them
    left_out: Collection[Candidate] = ()  # turned down, or withheld for a blind night


def eligible(pool: Pool, wanted: Wanted) -> Bools:
    listed, watched = pool.among(wanted.listed), pool.audience() > 0
    vouched_for = watched | (pool.well_known & ~_inflated(pool))
    if wanted.filters.directed is not None:
        vouched_for[:] = True  # Whoever names a director wants the lesser films too.
    is_series = pool.fact("kind") > Kind.FILM
    return (
        (listed | (vouched_for & ~is_series))
        & (watched | ~_unreleased(pool))
        & _suits(pool, wanted.filters)
        & ~pool.matching(wanted.left_out)
    )


def _inflated(pool: Pool) -> Bools:
    """Recent films rated too highly for their number of votes, by directors new to the club.

    Some deserve their rating, and come in as soon as one member has seen them.
    """
    rating, directors = pool.fact("rating"), pool.family("director")
    votes_due = _ACCLAIMED_VOTES * 10 ** ((rating - _ACCLAIMED) / _TENFOLD_STEP)
    unproven = (rating >= _ACCLAIMED) & (pool.fact("votes") < votes_due)
    familiar = np.bincount(directors, pool.audience())[directors] > 0
    # No documentary draws that many votes, however good.
    fiction = ~_has_genre(pool, genre_bits(["Documentary"]))
    return np.asarray(unproven & (pool.fact("year") >= _FANS_SINCE) & fiction & ~familiar)


def _unreleased(pool: Pool) -> Bools:
    """The catalogue has years and no dates, but IMDb takes no votes before a release."""
    year = pool.fact("year")
    awaited: Bools = (pool.fact("votes") == 0) & ~(year < pool.year)
    return (year > pool.year) | awaited


def _suits(pool: Pool, filters: Filters) -> Bools:
    suits = np.ones(len(pool), bool)
    if filters.genres:
        suits &= _has_genre(pool, filters.genres)
    if filters.minutes:
        suits &= pool.fact("minutes") <= filters.minutes
    if filters.decade is not None:
        suits &= pool.fact("year") // 10 == filters.decade // 10
    if filters.directed is not None:
        suits &= pool.imdb_ids.isin(filters.directed.index)
    if filters.gems:
        suits &= (pool.fact("votes") < GEM_VOTES) & (pool.fact("rating") >= GEM_RATING)
    return suits


def _has_genre(pool: Pool, bits: int) -> Bools:
    return np.nan_to_num(pool.fact("genres")).astype(np.int64) & bits > 0
