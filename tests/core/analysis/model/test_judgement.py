"""The model draws the conclusions that a sensible person would."""

import numpy as np
import pytest

from core.analysis.baseline import Baseline
from core.analysis.model import fit
from core.domain.facts import genre_bits
from tests.core.analysis.model.clubs import (
    NEWCOMER,
    NO_FACTS,
    UNRATED,
    facts_of,
    ratings_of,
    simulated,
)

pytestmark = pytest.mark.filterwarnings("error")


def test_an_empty_server_follows_the_public():
    facts = facts_of({-1: {"rating": 4.0}, -2: {"rating": 7.0}, -3: {"rating": 8.8}})
    guess, low, high = fit(ratings_of([]), NO_FACTS).predict([1] * 4, [-1, -2, -3, -4], facts)
    assert guess == pytest.approx([0.43, 0.7, 0.86, 0.7], abs=0.02)
    assert np.all(high - low > 0.3)


def test_one_rating_counts_but_is_not_the_last_word():
    own, other = fit(ratings_of([(1, 1, 1.0)]), NO_FACTS).table([1], [1, 2], NO_FACTS)[0]
    assert 0.8 < other < own < 1


def test_one_member_is_guessed_near_their_average():
    ratings = ratings_of((1, film, 0.3 + 0.2 * (film % 2)) for film in range(30))
    model = fit(ratings, NO_FACTS)
    assert model.table([1], [UNRATED], NO_FACTS)[0, 0] == pytest.approx(0.4, abs=0.01)
    assert model.lean([1])[0] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("share", [0.1, 1.0])
def test_a_club_that_gives_one_score_is_expected_to_go_on(share):
    model = fit(ratings_of((u, f, share) for u in range(5) for f in range(10)), NO_FACTS)
    assert model.table([0, NEWCOMER], [0, UNRATED], NO_FACTS) == pytest.approx(share, abs=0.01)


def test_someone_who_only_watches_classics_is_not_generous():
    classics, others = range(10), range(10, 30)
    rows = [(u, f, 0.9 if f in classics else 0.5) for u in range(4) for f in [*classics, *others]]
    rows += [(4, f, 0.9) for f in classics] + [(5, f, 0.7) for f in others] + [(6, 10, 0.7)]
    ratings = ratings_of(rows)
    choosy, generous, barely_known = fit(ratings, NO_FACTS).lean([4, 5, 6])
    assert Baseline.fit(ratings).member_bias([4])[0] > 0.2
    assert abs(choosy) < 0.04
    assert 0 < barely_known < generous
    assert generous > 0.05


def test_a_liking_for_a_genre_carries_to_an_unrated_film():
    horror = {"genres": genre_bits(["Horror"])}
    facts = facts_of({film: horror if film % 2 else {} for film in range(-2, 40)})
    rows = [(u, f, 0.9 if f % 2 == u % 2 else 0.5) for u in range(4) for f in range(40)]
    (drama_fan, horror_fan) = fit(ratings_of(rows), facts).table([0, 1], [-2, -1], facts)
    assert drama_fan[0] > drama_fan[1] + 0.2
    assert horror_fan[1] > horror_fan[0] + 0.2


def test_two_camps_are_told_apart_without_any_facts():
    rows = [(u, f, 0.9 if f % 2 == u % 2 else 0.3) for u in range(8) for f in range(20)]
    ratings = ratings_of(row for row in rows if row[0] > 1 or row[1] > 1)
    guesses = fit(ratings, NO_FACTS).table([0, 1], [0, 1], NO_FACTS)
    assert guesses == pytest.approx(np.array([[0.9, 0.3], [0.3, 0.9]]), abs=0.1)


def test_a_sequel_inherits_from_its_series():
    series = {100: 7, 101: 7, 102: 7, -1: 7, -2: 8}
    ratings, facts = simulated(4, 40, 0.9)
    facts = facts.combine_first(facts_of({film: {"series": s} for film, s in series.items()}))
    rows = [(u, f, 1.0 if u == 0 else 0.75) for u in range(4) for f in (100, 101, 102)]
    model = fit(ratings_of([*ratings.itertuples(index=False), *rows]), facts)
    sequel, stranger = (model.explain(0, film, facts) for film in (-1, -2))
    assert sequel.film > stranger.film + 0.03
    assert sequel.taste > stranger.taste + 0.01


def test_a_high_public_rating_from_few_votes_is_doubted():
    facts = facts_of({-1: {"rating": 9.0, "votes": 120}, -2: {"rating": 8.0}})
    obscure, proven = fit(*simulated(6, 60, 0.6)).table([0], [-1, -2], facts)[0]
    assert obscure < proven


def test_a_film_without_votes_yet_is_taken_for_an_ordinary_one():
    facts = facts_of({-1: {"rating": np.nan, "votes": 0}})
    parts = fit(*simulated(6, 60, 0.6)).explain(0, -1, facts)
    assert parts.film == pytest.approx(0, abs=0.01)


def test_the_range_is_wider_for_a_film_that_nobody_rated():
    rows = [(u, f, 0.3 + 0.2 * (f % 3)) for u in range(6) for f in range(30)]
    _, low, high = fit(ratings_of(rows), NO_FACTS).predict([0, 0], [1, UNRATED], NO_FACTS)
    assert high[0] - low[0] < (high[1] - low[1]) / 1.5


@pytest.mark.parametrize(("members", "films", "density"), [(6, 400, 0.5), (250, 200, 0.15)])
def test_it_beats_the_baseline_and_its_range_holds(members, films, density):
    ratings, facts = simulated(members, films, density)
    held = ratings.sample(frac=0.2, random_state=0)
    rest = ratings.drop(held.index)
    guess, low, high = fit(rest, facts).predict(held["member"], held["film"], facts)
    plain = Baseline.fit(rest).estimate(held["member"], held["film"])
    assert (held["share"] - guess).std() < 0.95 * (held["share"] - plain).std()
    assert 0.72 < held["share"].between(low, high).mean() < 0.88


def test_a_directors_other_films_inherit_the_clubs_view_and_each_members():
    ratings, facts = simulated(4, 40, 0.9)
    directed = dict.fromkeys([100, 101, 102, 103, -1], 7) | {-2: 8}
    facts = facts.combine_first(facts_of({film: {"director": d} for film, d in directed.items()}))
    rows = [(u, f, 1.0 if u == 0 else 0.75) for u in range(4) for f in range(100, 104)]
    model = fit(ratings_of([*ratings.itertuples(index=False), *rows]), facts)
    theirs, strangers = (model.explain(0, film, facts) for film in (-1, -2))
    assert theirs.film > strangers.film + 0.02
    assert theirs.taste > strangers.taste + 0.01
    assert model.lifts([0], [-1, -2], facts).director[1] == 0


def test_films_of_unknown_directors_are_no_family():
    rows = [(u, f, 0.9 if f < 10 else 0.4) for u in range(4) for f in range(20)]
    facts = facts_of({f: {"director": f} if f >= 10 else {} for f in range(-1, 20)})
    assert not fit(ratings_of(rows), facts).lifts([0], [-1, 0], facts).director.any()


@pytest.mark.parametrize("fondness", [0.2, -0.1])
def test_what_pickers_add_to_their_own_films_is_learnt(fondness):
    ratings, facts = simulated(5, 200, 1)
    ratings["picked"] = ratings["film"] % 5 == ratings["member"]
    ratings.loc[ratings["picked"], "share"] += fondness
    own, other = fit(ratings, facts).predict([0, 0], [UNRATED] * 2, facts, [True, False]).guess
    assert own - other == pytest.approx(fondness, abs=0.04)


def test_guesses_near_the_top_of_the_scale_stay_apart_and_under_it():
    rows = [(u, f, 1.0 if u or f % 2 else 0.3) for u in range(5) for f in range(6)]
    facts = facts_of({f: {"rating": 7 - f / 2 if f < 0 else 7.0} for f in range(-4, 6)})
    guesses = fit(ratings_of(rows), facts).table([1], [-1, -2, -3, -4], facts)[0]
    assert np.all(np.diff(guesses) > 0.002)
    assert guesses.max() < 0.99


def test_a_film_that_all_agree_is_awful_is_explained_in_one_move():
    ratings, facts = simulated(6, 60, 0.8)
    facts = facts.combine_first(facts_of({100: {"rating": 3.6}}))
    model = fit(ratings_of([*ratings.itertuples(index=False), (1, 100, 0.1)]), facts)
    parts = model.explain(0, 100, facts)
    assert parts.film < -0.2
    assert max(parts.lean, parts.taste) < -parts.film / 3
