"""The leaderboards, for one scope and perhaps one genre."""

import pandas as pd

from core.analysis import boards
from core.club.club import Club
from core.domain.records import Scope


async def board(club: Club, name: str, scope: Scope, genre: int = 0) -> pd.DataFrame:
    """By film or by member, first place first. Only regulars are on a board of members."""
    snapshot = await club.snapshot()
    ratings, nights = snapshot.ratings(scope), list(snapshot.nights.values())
    if genre:
        films = boards.of_genre(snapshot.facts, genre).index
        ratings = ratings[ratings["film"].isin(films)]
        nights = [night for night in nights if night.film in films]
    sign = -1 if name in ("worst", "harshest") else 1
    match name:
        case "best" | "worst":
            return boards.best(ratings, sign=sign)
        case "divisive":
            return boards.divisive(ratings)
        case "public":
            return boards.against_public(ratings, snapshot.facts)
        case "pickers":
            return boards.pickers(snapshot, scope, nights)
        case "active":
            table = boards.most_active(ratings)
        case _ if genre:
            table = boards.best(ratings, "member", sign)
        case _:
            table = boards.most_active(ratings)
            table["lean"] = (await club.model(scope)).lean(table.index.to_numpy())
            table = table.sort_values("lean", ascending=sign < 0, kind="stable")
    return table[table.index.isin(snapshot.regulars(scope))]
