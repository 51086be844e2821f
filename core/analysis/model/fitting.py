"""From a server's ratings to its model."""

import numpy as np
import pandas as pd

from core.analysis.model import features, priors
from core.analysis.model.arrays import Columns, Floats, compact, diagonals
from core.analysis.model.inference import Inference
from core.analysis.model.predicting import Beliefs, Model
from core.analysis.model.series import Effects, member_series, series_of


def fit(ratings: Columns, facts: pd.DataFrame) -> Model:
    """Learn from `ratings` (member, film, share of the scale) and `facts`, indexed by film."""
    members, member = np.unique(np.asarray(ratings["member"], np.int64), return_inverse=True)
    films, film = np.unique(np.asarray(ratings["film"], np.int64), return_inverse=True)
    shares, known = np.asarray(ratings["share"], float), features.look_up(films, facts)
    order = np.argsort(member * len(films) + film)
    member, film, shares = member[order], film[order], shares[order]
    centre, unit = _centre_and_unit(shares)

    raters = np.bincount(film, minlength=len(films) + 1)
    described = features.describe(known, raters[:-1])
    typical = features.typical_film(described, raters[:-1])
    x = features.centred(described, typical)
    del described  # megabytes, on a large server

    # A feature that no rated film varies in keeps its prior, and costs nothing to fit.
    varied = x.any(0) | (np.arange(len(typical)) == 0)
    beliefs = np.array(list(priors.FEATURES.values()))
    # One more member and one more film, without ratings, stand for all that are unknown.
    found = Inference(
        member,
        film,
        scores=(shares - centre) / unit,
        features=np.pad(x.compress(varied, axis=1), [(0, 1), (0, 0)]),
        beliefs=beliefs[varied],
        members=len(members) + 1,
    )
    found.run()
    weights = np.tile(beliefs[:, 0], (len(members) + 1, 1))
    variances = np.tile((beliefs[:, 1:] ** 2).sum(1), (len(members) + 1, 1))
    weights[:, varied], variances[:, varied] = found.weights.means, found.weights.variances()

    series = series_of(known)
    return Model(
        centre,
        unit,
        typical,
        members=Beliefs(
            members,
            compact(np.hstack([weights, found.loadings.means])),
            compact(np.hstack([variances, _even_tastes(found.loadings.variances())])),
        ),
        noise=found.noise,
        films=Beliefs(
            films,
            compact(found.factors),
            compact(_even_tastes(diagonals(found.factor_covariances))),
        ),
        raters=compact(raters),
        series_appeal=Effects.average(series, found.factors[:-1, 0], priors.SERIES_FILMS),
        series_taste=Effects.average(
            member_series(member, series[film]), found.residuals(), priors.SERIES_RATINGS
        ),
    )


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
