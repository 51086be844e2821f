"""How alike members are, once their harshness is taken out."""

import numpy as np
import pandas as pd

from core.domain.facts import GENRES

FEWEST_SHARED = 3
_DOUBT = 5  # films: with this many in common, a correlation is believed by half


def shared_films(ratings: pd.DataFrame, member: int) -> pd.DataFrame:
    """Others' ratings of the member's films, with the member's own as `mine`.

    `my_lean` and `their_lean` are each score's distance from that person's average over the films
    that the two share.
    """
    table, own = ratings[["member", "film", "share"]], ratings["member"] == member
    mine = table.loc[own, ["film", "share"]].rename(columns={"share": "mine"})
    pairs: pd.DataFrame = table[~own].merge(mine, on="film")
    means = pairs.groupby("member")[["mine", "share"]].transform("mean")
    return pairs.assign(
        my_lean=pairs["mine"] - means["mine"], their_lean=pairs["share"] - means["share"]
    )


def likeness(pairs: pd.DataFrame) -> pd.DataFrame:
    """By member, closest first: the `count` of shared films and a `likeness` from −1 to 1.

    It is Pearson's correlation times n / (n + 5). Anyone with too few shared films, or whose
    scores for them never vary, is left out.
    """
    mine, theirs = pairs["my_lean"], pairs["their_lean"]
    products = pd.DataFrame(
        {"both": mine * theirs, "mine": mine**2, "theirs": theirs**2, "count": 1}
    )
    sums = products.groupby(pairs["member"]).sum()
    sums = sums[(sums["count"] >= FEWEST_SHARED) & (sums[["mine", "theirs"]].min(axis=1) > 1e-12)]
    trust = sums["count"] / (sums["count"] + _DOUBT)
    alike = sums["both"] / np.sqrt(sums["mine"] * sums["theirs"]) * trust
    return (
        sums[["count"]]
        .assign(likeness=alike)
        .sort_values("likeness", ascending=False, kind="stable")
    )


def closest_and_furthest(pairs: pd.DataFrame, most: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Of two members' shared films, those on which they agree most, and least."""
    apart = (pairs["my_lean"] - pairs["their_lean"]).abs()
    # Agreeing on a strong opinion says more than agreeing on a shrug.
    closeness = apart - 0.25 * (pairs["my_lean"] + pairs["their_lean"]).abs()
    furthest = apart[apart > 1e-9].nlargest(min(most, len(pairs) // 2)).index
    closest = closeness.drop(furthest).nsmallest(most).index
    return pairs.loc[closest], pairs.loc[furthest]


def favourite_genres(ratings: pd.DataFrame, facts: pd.DataFrame) -> pd.DataFrame:
    """The genres that one member rates above their own average: `mean` and `count`, best first."""
    bits = facts["genres"].reindex(ratings["film"], fill_value=0).to_numpy(np.int64)
    has = bits[:, None] >> np.arange(len(GENRES)) & 1
    shares, counts = ratings["share"].to_numpy(), has.sum(axis=0)
    table = pd.DataFrame(
        {
            "mean": shares @ has / np.maximum(counts, 1),
            "count": counts,
            "lead": (shares - shares.mean()) @ has / (counts + _DOUBT),
        },
        index=GENRES,
    )
    liked = table[(table["count"] >= FEWEST_SHARED) & (table["lead"] > 1e-9)]
    return liked.sort_values("lead", ascending=False, kind="stable")
