import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.model.arrays import inverses, paired_dots, places
from core.analysis.model.pooling import PooledWeights

ids = st.integers(-3, 3) | st.sampled_from([-(2**63), 2**63 - 1])


@given(st.sets(ids), st.lists(ids))
def test_places_finds_ids_and_sends_the_rest_past_the_end(known, wanted):
    ordered = sorted(known)
    expected = [ordered.index(one) if one in known else len(known) for one in wanted]
    assert places(np.array(ordered, np.int64), wanted).tolist() == expected


@given(st.sampled_from([1, 5, 200]), st.integers(1, 10))
def test_inverses_agree_with_lapack(count, size):
    roots = np.random.default_rng(0).normal(size=(count, size, size))
    matrices = roots @ roots.mT + np.eye(size)
    diagonal = np.arange(size, dtype=float)
    expected = np.linalg.inv(matrices + np.diag(diagonal))
    np.testing.assert_allclose(inverses(matrices, diagonal), expected, atol=1e-10)


def test_paired_dots_are_cells_of_the_product():
    rng = np.random.default_rng(0)
    left, right = rng.normal(size=(2, 30, 4))
    rows, columns = rng.integers(30, size=(2, 5000))
    assert paired_dots(left, rows, right, columns) == pytest.approx((left @ right.T)[rows, columns])


def test_pooled_weights_solve_the_joint_regression():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(3, 6, 2)), rng.normal(size=(3, 6))
    beliefs = np.array([[0.5, 0.4, 0.3], [-1, 0.2, 0.6]])
    pooled = PooledWeights(beliefs, members=3)
    pooled.update(x.mT @ x, np.vecmat(y, x))

    mean, clubs, members = beliefs.T
    prior = np.kron(np.ones((3, 3)), np.diag(clubs**2)) + np.kron(np.eye(3), np.diag(members**2))
    design = np.einsum("uv,urd->urvd", np.eye(3), x).reshape(18, 6)
    surprise = np.linalg.solve(design @ prior @ design.T + np.eye(18), (y - x @ mean).ravel())
    assert (pooled.means - mean).ravel() == pytest.approx(prior @ design.T @ surprise)
