"""What the model believes of any club before it has seen a rating.

Weights and noise are in standard deviations of the club's own ratings, so one set of constants
serves clubs that use the whole scale and clubs that use only its top.
"""

from typing import NamedTuple

from core.domain.facts import GENRES


class Prior(NamedTuple):
    """A weight's likely value, how far clubs stray from that, and members from their club."""

    mean: float
    between_clubs: float
    between_members: float


# In the order of the columns of `features.describe`.
FEATURES = {
    "constant": Prior(0, 0.45, 0.35),
    "rating": Prior(1, 0.28, 0.17),
    "votes": Prior(0, 0.09, 0.055),
    "rating with votes": Prior(0.1, 0.1, 0.05),
    "year": Prior(0, 0.09, 0.065),
    "minutes": Prior(0, 0.055, 0.035),
    "no rating": Prior(0, 0.22, 0.11),
    "raters": Prior(0, 0.05, 0.04),
    # Friends like a comedy more than its public rating suggests.
    **{genre: Prior(0.08 if genre == "Comedy" else 0, 0.11, 0.08) for genre in GENRES},
}

# Hidden factors. All members lean the same way on the first, which makes it the film's bias.
APPEAL = Prior(0.6, 0.11, 0.17)
TASTE = Prior(0, 0.001, 0.22)

# The mean and standard deviation of a club's ratings, as shares of the scale.
CENTRE, SPREAD = 0.7, 0.18
NOISE = 0.6

# How much evidence each belief is worth.
CENTRE_RATINGS = 1
SPREAD_RATINGS = 40
NOISE_RATINGS = 12
SCATTER_MEMBERS = 2.5
PUBLIC_VOTES = 1000
OWN_PICKS = 8

# What a member adds to a film that they picked for the club.
OWN_PICK = 0.3


class Kin(NamedTuple):
    """How many ordinary films, and ordinary ratings by a member, the evidence is mixed with."""

    films: float
    ratings: float


# The facts that make films related.
KIN = {"series": Kin(2, 4), "director": Kin(5, 3)}

# Within this many standard deviations of an end of the scale, a guess starts to bend away.
BEND = 0.7

# The 80% range, in standard deviations. Ratings stray further down than up, and further from a
# low guess than from a high one.
BELOW, ABOVE = 1.25, 1.1
NARROWING = 0.15
