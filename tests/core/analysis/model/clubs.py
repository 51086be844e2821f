"""Made-up clubs, whose truth is known."""

import numpy as np
import pandas as pd

from core.domain.facts import COLUMNS, genre_bits

NO_FACTS = pd.DataFrame(columns=COLUMNS)
NEWCOMER, UNRATED = 10**6, -1


def ratings_of(rows):
    return pd.DataFrame(list(rows), columns=["member", "film", "share"])


def facts_of(films):
    """Facts for {film: what sets it apart from an ordinary drama}."""
    ordinary = {"year": 2005, "minutes": 110, "genres": genre_bits(["Drama"])}
    ordinary |= {"rating": 7.0, "votes": 100_000}
    rows = [{"series": 1000 + film} | ordinary | own for film, own in films.items()]
    return pd.DataFrame(rows, index=list(films), columns=COLUMNS, dtype=float)


def simulated(members, films, density, seed=0):
    """Ratings made of generosity, public rating, hidden appeal, one taste and noise; and facts."""
    rng = np.random.default_rng(seed)
    public = rng.normal(7, 0.8, films)
    shares = (
        0.6
        + rng.normal(0, 0.05, (members, 1))
        + 0.08 * (public - 7)
        + rng.normal(0, 0.06, films)
        + np.outer(rng.normal(0, 0.05, members), rng.normal(0, 1, films))
        + rng.normal(0, 0.08, (members, films))
    ).clip(0, 1)
    member, film = np.nonzero(rng.random((members, films)) < density)
    ratings = pd.DataFrame({"member": member, "film": film, "share": shares[member, film]})
    return ratings, facts_of({film: {"rating": rating} for film, rating in enumerate(public)})
