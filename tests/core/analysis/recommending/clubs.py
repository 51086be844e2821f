"""A made-up catalogue, and clubs that watch from it. A film's id is also its IMDb id."""

import numpy as np
import pandas as pd

from core.analysis.model import fit
from core.analysis.recommending import Candidate, Filters, Pool, Wanted, for_member, for_room
from core.domain.facts import genre_bits
from tests.core.analysis.model.clubs import facts_of, ratings_of

YEAR = 2026
HORROR, COMEDY = genre_bits(["Horror"]), genre_bits(["Comedy"])
# Horror has the ids that end in 1, and comedy those that end in 2.
_ORDINARY = {
    film: {
        "genres": {1: HORROR, 2: COMEDY}.get(film % 10, genre_bits(["Drama"])),
        "year": 1960 + film * 7 % 66,
        "minutes": 80 + film * 3 % 80,
        "rating": 6.5 + film * 11 % 13 / 10,
        "votes": 60_000 + film * 17 % 40 * 5_000,
    }
    for film in range(1, 301)
}
# Four members see the better-known dramas, and rate them much as the public does.
BACKGROUND = [
    (member, film, round(facts["rating"] / 10 - 0.15 + (member + film) % 3 / 10, 1))
    for film, facts in _ORDINARY.items()
    for member in range(4)
    if film > 200 and film % 10 > 2 and facts["votes"] > 200_000
]


class Club:
    def __init__(self, rows, special=None, stored=(), unscored=()):
        self.facts = facts_of(_ORDINARY | (special or {}))
        self.ratings = ratings_of(rows)
        self.model = fit(self.ratings, self.facts)
        films = [*self.ratings["film"], *stored, *(film for _, film in unscored)]
        self.pool = Pool(
            self.ratings,
            self.facts,
            {film: film for film in films},
            self.facts[~(self.facts["kind"] > 0)],
            YEAR,
            unscored=pd.DataFrame(list(unscored), columns=["member", "film"], dtype=np.int64),
        )

    def choices(self, who, limit=10, listed=(), left_out=(), **filters):
        choose = for_room if isinstance(who, list) else for_member
        if "directed" in filters:
            filters["directed"] = self.facts.loc[filters["directed"]]
        wanted = Wanted(Filters(**filters), listed, [Candidate(None, film) for film in left_out])
        found = choose(self.model, self.pool, who, wanted, limit)
        return {choice.candidate.imdb_id: choice for choice in found}

    def films(self, *args, **options):
        return list(self.choices(*args, **options))
