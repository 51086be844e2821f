"""The bot's guesses, and which of them a blind night withholds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.analysis import accuracy
from core.analysis.model import Model
from core.analysis.snapshot import Snapshot
from core.club.club import Club
from core.domain.records import Film, Forecast


class Guesser(NamedTuple):
    """All that a reply needs in order to show guesses. It shows none for a `withheld` film."""

    snapshot: Snapshot
    model: Model
    withheld: frozenset[int]  # the films whose night is open

    def table(self, members: Sequence[int], films: Sequence[int]) -> pd.DataFrame:
        """Films by members, for films that the server has. A withheld film's guesses are NaN."""
        guesses = self.model.table(members, films, self.snapshot.facts)
        table = pd.DataFrame(guesses.T.astype(float), pd.Index(films), pd.Index(members))
        table.loc[table.index.isin(self.withheld)] = np.nan
        return table

    def rated(self, members: Sequence[int], films: Sequence[int]) -> pd.DataFrame:
        """Like `table`, with the members' own ratings, and NaN where they have none."""
        ratings = self.snapshot.ratings("everything")
        wanted = ratings[ratings["member"].isin(members) & ratings["film"].isin(films)]
        table = wanted.pivot(index="film", columns="member", values="share")
        return table.reindex(index=list(films), columns=list(members))


async def withheld(club: Club) -> frozenset[int]:
    """The films whose night is open."""
    return frozenset(await club.read.nights.open())


async def guesser(club: Club) -> Guesser:
    model = await club.model()
    return Guesser(await club.snapshot(), model, await withheld(club))


async def forecasts(
    club: Club, members: Sequence[int], film: Film, picker: int | None = None
) -> list[Forecast]:
    """For each member, from all ratings so far. These are for the record, so none is withheld."""
    model, shares = await club.model(), (await club.snapshot()).ratings("everything")["share"]
    picked = [member == picker for member in members]
    guesses = model.predict(members, [film.id] * len(members), club.facts(film), picked)
    return [
        Forecast(guess, low, high, float(shares.mean()) if len(shares) else guess)
        for guess, low, high in np.column_stack(guesses).tolist()
    ]


async def live_record(club: Club) -> pd.DataFrame:
    """See `accuracy.live_record`."""
    ratings = (await club.snapshot()).ratings("here")
    return accuracy.live_record(ratings, await club.read.viewings.forecasts())
