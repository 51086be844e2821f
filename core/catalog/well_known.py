"""Choose the films that recommendations are drawn from: enough for any filter, and no more."""

import sqlite3

from core.domain.facts import GEM_RATING, GEM_VOTES, GENRES

MOST_VOTED = 3000
EACH_GENRE = 150
EACH_DECADE = 200
EACH_GENRE_IN_A_DECADE = 30
# Fewer votes than these, and a film is hard to find and its rating is mostly its makers' friends'.
LEAST_VOTES = 2500
GEMS = 1500

_CHOOSE = """
INSERT OR IGNORE INTO well_known SELECT place FROM (
    SELECT place, row_number() OVER (PARTITION BY {group} ORDER BY votes DESC, place) AS position
    FROM candidate WHERE {condition}
) WHERE position <= {count}
"""


def choose_well_known(db: sqlite3.Connection) -> None:
    """The most voted features: of all, of each genre and decade, and of the hidden gems."""
    db.execute(
        """CREATE TEMP TABLE candidate AS SELECT place, year / 10 AS decade, genres, rating, votes
        FROM film WHERE feature AND votes"""
    )

    def choose(count: int, condition: str = "TRUE", group: str = "NULL") -> None:
        db.execute(_CHOOSE.format(count=count, condition=condition, group=group))

    choose(MOST_VOTED)
    db.execute("DELETE FROM candidate WHERE votes < ?", [LEAST_VOTES])
    choose(EACH_DECADE, group="decade")
    choose(GEMS, f"rating >= {GEM_RATING} AND votes < {GEM_VOTES}")
    for bit in range(len(GENRES)):
        choose(EACH_GENRE, f"genres & {1 << bit}")
        choose(EACH_GENRE_IN_A_DECADE, f"genres & {1 << bit}", group="decade")
