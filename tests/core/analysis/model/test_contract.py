"""What holds of the model on any ratings at all."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.model import fit, inference, predicting
from core.domain.facts import GENRES
from tests.core.analysis.model.clubs import (
    NEWCOMER,
    NO_FACTS,
    UNRATED,
    facts_of,
    ratings_of,
    simulated,
)

pytestmark = pytest.mark.filterwarnings("error")

MEMBERS, FILMS = [*range(5), NEWCOMER], [*range(7), UNRATED]
PAIRS = np.repeat(MEMBERS, len(FILMS)), np.tile(FILMS, len(MEMBERS))

any_ratings = st.dictionaries(
    st.tuples(st.integers(0, 4), st.integers(0, 6)), st.sampled_from([0, 0.1, 0.5, 0.8, 1])
).map(lambda shares: ratings_of((*pair, share) for pair, share in shares.items()))
any_facts = st.dictionaries(
    st.sampled_from(FILMS),
    st.fixed_dictionaries(
        {
            "series": st.sampled_from([0, 1, 2**32 - 1]),
            "director": st.none() | st.sampled_from([0, 1, 9_000_000]),
            "year": st.none() | st.integers(1870, 2100),
            "minutes": st.none() | st.integers(1, 50_000),
            "genres": st.none() | st.integers(0, 2 ** len(GENRES) - 1),
            "rating": st.none() | st.floats(1, 10),
            "votes": st.none() | st.integers(0, 3_000_000),
        }
    ),
).map(facts_of)


@given(any_ratings, any_facts, any_facts)
def test_a_guess_lies_in_its_range_and_the_range_in_the_scale(ratings, at_fit, later):
    guess, low, high = fit(ratings, at_fit).predict(*PAIRS, later)
    assert np.all((low >= 0) & (low <= guess) & (guess <= high) & (high <= 1) & (low < high))
    assert np.all((guess > 0) & (guess < 1))


@given(any_ratings, any_facts)
def test_the_table_and_the_parts_agree_with_the_guesses(ratings, facts):
    model = fit(ratings, facts)
    guesses = model.predict(*PAIRS, facts).guess
    assert model.table(MEMBERS, FILMS, facts).ravel() == pytest.approx(guesses)
    for member, film, guess in list(zip(*PAIRS, guesses, strict=True))[::7]:
        parts = model.explain(member, film, facts)
        assert sum(parts) == pytest.approx(guess)
        assert abs(parts.lean) <= abs(model.lean([member])[0]) + 1e-6


def assert_blind_to_order_and_ids(ratings, facts, members, films):
    def renamed(ids):
        return (np.asarray(ids, np.int64) * 7919 + 13) % 10_007 * -(2**45)

    shuffled = ratings.sample(frac=1, random_state=0)
    shuffled = shuffled.assign(member=renamed(shuffled["member"]), film=renamed(shuffled["film"]))
    moved = facts.set_axis(renamed(facts.index)).iloc[::-1]
    first = fit(ratings, facts).predict(members, films, facts)
    second = fit(shuffled, moved).predict(renamed(members), renamed(films), moved)
    np.testing.assert_allclose(first, second, atol=1e-6)


@given(any_ratings, any_facts)
def test_neither_order_nor_numbering_matters(ratings, facts):
    assert_blind_to_order_and_ids(ratings, facts, *PAIRS)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_nor_do_they_when_members_are_perfectly_alike(size):
    ratings = ratings_of((u, f, float(u == f)) for u in range(size) for f in range(size))
    assert_blind_to_order_and_ids(ratings, NO_FACTS, *PAIRS)


def test_nor_do_they_on_a_large_server():
    ratings, facts = simulated(260, 120, 0.15)
    assert_blind_to_order_and_ids(ratings, facts, ratings["member"], ratings["film"].iloc[::-1])


@given(any_ratings, any_facts)
def test_a_newcomer_is_the_typical_member(ratings, facts):
    parts = fit(ratings, facts).explain(NEWCOMER, 0, facts)
    assert (parts.lean, parts.taste) == pytest.approx((0, 0), abs=1e-9)


def test_nothing_asked_is_nothing_answered():
    ratings, facts = simulated(4, 10, 0.8)
    model = fit(ratings, facts)
    assert [len(part) for part in model.predict([], [], facts)] == [0, 0, 0]
    assert model.table([], [1, 2], facts).shape == (0, 2)
    assert model.table([1], [], facts).shape == (1, 0)
    assert len(model.lean([])) == 0


def test_extra_columns_and_extra_facts_change_nothing():
    ratings, facts = simulated(4, 10, 0.8)
    facts.loc[3, "rating"] = np.nan
    more = pd.concat([facts, facts_of({99: {"rating": 2.0}})])
    plain = fit(ratings, facts).table(MEMBERS, FILMS, facts)
    assert fit(ratings.assign(day=1), more).table(MEMBERS, FILMS, more) == pytest.approx(plain)


def test_full_and_sparse_tables_give_the_same_guesses(monkeypatch):
    ratings, facts = simulated(5, 30, 0.6)
    full = fit(ratings, facts).table(MEMBERS, FILMS, facts)
    monkeypatch.setattr(inference, "_DENSE", 0)
    assert fit(ratings, facts).table(MEMBERS, FILMS, facts) == pytest.approx(full, abs=1e-6)


def test_guessing_in_parts_changes_no_guess(monkeypatch):
    ratings, facts = simulated(4, 10, 0.8)
    model = fit(ratings, facts)
    whole = model.predict(*PAIRS, facts)
    monkeypatch.setattr(predicting, "_AT_ONCE", 3)
    np.testing.assert_allclose(model.predict(*PAIRS, facts), whole)


def test_asking_does_not_change_the_model():
    facts = facts_of({1: {"series": 7}, 2: {"series": 7}})
    model = fit(ratings_of([(0, 1, 1), (1, 1, 1), (0, 3, 0.2)]), facts)
    before = model.table(MEMBERS, FILMS, NO_FACTS)
    model.predict([0], [2], facts)
    np.testing.assert_array_equal(model.table(MEMBERS, FILMS, NO_FACTS), before)
