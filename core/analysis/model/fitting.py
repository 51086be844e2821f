"""From a server's ratings to its model."""

import numpy as np
import pandas as pd

from core.analysis.model import features, priors
from core.analysis.model.arrays import Floats, diagonals
from core.analysis.model.inference import Inference
from core.analysis.model.kin import Kinship
from core.analysis.model.predicting import Beliefs, Model


def fit(ratings: pd.DataFrame, facts: pd.DataFrame) -> Model:
    """Learn from `ratings` and `facts`, which are indexed by film.

    Ratings have a `member`, a `film` and a `share` of the scale. An optional column, `picked`, says
    whether the member picked that film for the club.
    """
    members, member = np.unique(np.asarray(ratings["member"], np.int64), return_inverse=True)
    films, film = np.unique(np.asarray(ratings["film"], np.int64), return_inverse=True)
    shares, known = np.asarray(ratings["share"], float), features.look_up(films, facts)
    picked = np.asarray(ratings.get("picked", np.zeros(len(ratings))), bool)
    order = np.argsort(member * len(films) + film)
    member, film, shares, picked = member[order], film[order], shares[order], picked[order]
    centre, unit = _centre_and_unit(shares)

    raters = np.bincount(film, minlength=len(films) + 1)
    described = features.describe(known, raters[:-1])
    typical = features.typical_film(described, raters[:-1])
    x = features.centred(described, typical)

    # A feature that no rated film varies in keeps its prior, and costs nothing to fit.
    varied = x.any(0) | (np.arange(len(typical)) == 0)
    beliefs = np.array(list(priors.FEATURES.values()))
    # One more member and one more film, without ratings, stand for all that are unknown.
    found = Inference(
        member,
        film,
        scores=(shares - centre) / unit,
        picked=picked,
        features=np.pad(x.compress(varied, axis=1), [(0, 1), (0, 0)]),
        beliefs=beliefs[varied],
        members=len(members) + 1,
    )
    found.run()
    weights = np.tile(beliefs[:, 0], (len(members) + 1, 1))
    variances = np.tile((beliefs[:, 1:] ** 2).sum(1), (len(members) + 1, 1))
    weights[:, varied], variances[:, varied] = found.weights.means, found.weights.variances()

    doubts = diagonals(found.factor_covariances)
    return Model(
        centre,
        unit,
        typical,
        members=Beliefs(
            members,
            np.hstack([weights, found.loadings.means]),
            np.hstack([variances, _even_tastes(found.loadings.variances())]),
        ),
        noise=found.noise,
        films=Beliefs(films, found.factors, _even_tastes(doubts)),
        raters=raters,
        kinships=_kinships(found, known),
        own_pick=found.own_pick,
    )


def _kinships(found: Inference, known: Floats) -> dict[str, Kinship]:
    """Each kind of kin explains what those before it have left."""
    appeals, doubts = found.factors[:-1, 0], found.factor_covariances[:-1, 0, 0]
    residuals, kinships = found.residuals(), {}
    for fact in priors.KIN:
        kinship = Kinship.learn(fact, known, appeals, doubts, found.member, found.film, residuals)
        residuals = residuals - kinship.taste(found.member, known[found.film])
        kinships[fact] = kinship
    return kinships


def _centre_and_unit(shares: Floats) -> tuple[float, float]:
    """The mean and standard deviation of the ratings, steadied for a club with few."""
    total = shares.sum() + priors.CENTRE_RATINGS * priors.CENTRE
    centre = total / (len(shares) + priors.CENTRE_RATINGS)
    squares = ((shares - centre) ** 2).sum() + priors.SPREAD_RATINGS * priors.SPREAD**2
    return float(centre), float(np.sqrt(squares / (len(shares) + priors.SPREAD_RATINGS)))


def _even_tastes(variances: Floats) -> Floats:
    """Share variance equally among the taste factors, whose directions can be arbitrary."""
    even = variances.copy()
    even[:, 1:] = variances[:, 1:].mean(1, keepdims=True)
    return even
