"""Lists are what a friend who knows the club would suggest."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.model import fit
from core.analysis.recommending import Candidate, Pool, Wanted, for_member, next_card
from core.domain.facts import Kind
from tests.core.analysis.model.clubs import NEWCOMER, NO_FACTS, ratings_of
from tests.core.analysis.recommending.clubs import BACKGROUND, COMEDY, HORROR, YEAR, Club

pytestmark = pytest.mark.filterwarnings("error")

GREAT = {"rating": 7.9, "votes": 400_000}
EVERYTHING = 400


def test_a_horror_club_gets_horror_though_dramas_are_rated_higher():
    rows = [(u, f, 0.8) for u in range(4) for f in range(1, 70, 10)]
    club = Club(rows, {f: {"rating": 8.8, "votes": 2_000_000} for f in range(400, 420)})
    for member in (0, NEWCOMER):
        assert sum(film % 10 == 1 for film in club.films(member)) >= 8


def test_members_of_one_club_get_what_each_of_them_watches():
    rows = [(u, f, 0.8) for u in (1, 2) for f in range(u, 200, 10)]
    club = Club(rows, {401: {"genres": HORROR}, 402: {"genres": COMEDY}})
    assert [club.films(u, 1, directed=[401, 402]) for u in (1, 2)] == [[401], [402]]


@pytest.mark.parametrize(("tie", "most"), [("series", 1), ("director", 2)])
def test_a_list_is_varied(tie, most):
    family = range(400, 412)
    club = Club([*BACKGROUND, (0, 400, 1.0)], dict.fromkeys(family, GREAT | {tie: 5}))
    assert sum(film in family for film in club.films(0)) == most


@pytest.mark.parametrize("who", [0, [0, 1]])
@pytest.mark.parametrize(
    ("first", "seen", "next_part"),
    [
        ({}, [], 400),
        ({}, [400], 401),
        ({}, [401], 402),
        ({"year": 1960}, [], 401),  # The second is a remake.
        ({"votes": 30_000}, [], 401),  # The second stands by itself.
    ],
)
def test_a_series_is_suggested_in_its_order(who, first, seen, next_part):
    parts = {
        400 + part: GREAT | {"series": 5, "year": 2000 + 2 * part, "rating": 7.3 + 0.3 * part}
        for part in range(3)
    }
    parts[400] |= first
    club = Club([*BACKGROUND, *((u, film, 0.8) for u in (0, 1) for film in seen)], parts)
    assert club.films(who, 1, directed=[*parts]) == [next_part]


def test_three_in_ten_at_most_are_famous_and_more_films_continue_the_list():
    club = Club([], {f: {"rating": 8.2, "votes": 900_000} for f in range(400, 420)})
    assert sum(film >= 400 for film in club.films(0)) == 3
    assert club.films(0, 20)[:10] == club.films(0)


def test_a_title_inflated_by_its_fans_waits_for_someone_here_to_see_it():
    inflated = {"rating": 8.7, "votes": 170_000, "year": 2023}
    special = {400: inflated, 401: inflated | {"year": 1962}, 402: inflated | {"votes": 2_000_000}}
    assert {400, 401, 402} & {*Club(BACKGROUND, special).films(0, EVERYTHING)} == {401, 402}
    assert 400 in Club([*BACKGROUND, (1, 400, 0.9)], special).films(0, EVERYTHING)


@pytest.mark.parametrize("who", [0, [0, 2, 3]])
def test_series_need_listing_and_films_need_to_be_out(who):
    special = {
        400: GREAT | {"kind": Kind.MINI_SERIES},
        401: GREAT | {"year": YEAR + 1},
        402: {"year": YEAR, "votes": 0, "rating": np.nan},
    }
    club = Club([*BACKGROUND, (1, 400, 1.0)], special, stored=special)
    assert not special.keys() & club.films(who, EVERYTHING)
    assert special.keys() & club.films(who, EVERYTHING, listed=[*special]) == {400}


@pytest.mark.parametrize(
    ("filters", "holds"),
    [
        ({"genres": COMEDY}, f"genres == {COMEDY}"),
        ({"minutes": 90}, "minutes <= 90"),
        ({"decade": 1970}, "1970 <= year <= 1979"),
        ({"directed": [7, 8]}, "index in [7, 8]"),
        ({"gems": True}, "index == 400"),
        ({"genres": HORROR, "decade": 1980}, f"genres == {HORROR} and 1980 <= year <= 1989"),
    ],
)
def test_a_filter_gives_all_that_it_fits_and_nothing_else(filters, holds):
    club = Club(BACKGROUND, {400: {"rating": 7.6, "votes": 9000}, 401: {"votes": 9000}})
    unseen = club.facts.drop(club.ratings["film"].unique())
    assert set(club.films(0, EVERYTHING, **filters)) == set(unseen.query(holds).index)


def test_what_was_seen_without_a_score_or_turned_down_is_left_out():
    special = dict.fromkeys([400, 401], GREAT)
    assert set(Club(BACKGROUND, special).films(0, EVERYTHING)) >= {400, 401}
    club = Club(BACKGROUND, special, stored=[401], unscored=[(0, 400)])
    assert not {400, 401} & set(club.films(0, EVERYTHING, left_out=[401]))


def test_a_room_gets_its_watchlist_first_unless_most_have_seen_it():
    rows = [*BACKGROUND, *((u, 400, 1.0) for u in range(3))]
    club = Club(rows, {400: GREAT, 401: {"rating": 6.4}}, stored=[401])
    first, *rest = club.films([0, 1, 2, 3], 4, listed=[400, 401])
    assert first == 401
    assert 400 not in rest
    assert club.films([0, 1, 2, 3], 4, listed=[400], directed=[400]) == [400]


def test_a_film_that_half_of_the_room_has_seen_waits_behind_good_new_ones():
    club = Club([*BACKGROUND, *((u, 400, 1.0) for u in range(2))], {400: GREAT})
    assert 400 not in club.films([0, 1, 2, 3], 4)
    assert club.films([0, 1, 2, 3], 4, listed=[400])[0] == 400


def test_a_room_spares_the_member_who_would_mind_most():
    tastes = {0: (1.0, 0.7), 1: (1.0, 0.7), 2: (0.2, 0.7)}
    rows = [(u, f + g, tastes[u][g - 1]) for u in tastes for f in range(0, 200, 10) for g in (1, 2)]
    special = {401: {"genres": HORROR}, 402: {"genres": COMEDY}}
    club = Club(rows, special, stored=special)
    assert club.films([0, 1], 1, listed=[401, 402]) == [401]
    assert club.films([0, 1, 2], 1, listed=[401, 402]) == [402]


def test_without_a_catalogue_friends_favourites_come_first():
    ratings = ratings_of([(0, 1, 0.7), (1, 1, 0.7), (1, 2, 0.4), (1, 3, 1.0)])
    pool = Pool(ratings, NO_FACTS, dict.fromkeys([1, 2, 3]), NO_FACTS, YEAR)
    choices = for_member(fit(ratings, NO_FACTS), pool, 0, Wanted(), 5)
    assert [choice.candidate for choice in choices] == [Candidate(3, None), Candidate(2, None)]


def test_with_nothing_known_there_is_nothing_to_offer():
    pool = Pool(ratings_of([]), NO_FACTS, {}, NO_FACTS, YEAR)
    assert for_member(fit(ratings_of([]), NO_FACTS), pool, 0, Wanted(), 5) == []
    assert next_card(pool, 0, []) is None


@settings(max_examples=25)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 2), st.integers(1, 12)), st.sampled_from([0, 0.5, 0.8, 1])
    )
)
def test_any_club_gets_a_full_list_of_unseen_films(shares):
    club = Club([(*pair, share) for pair, share in shares.items()])
    choices = club.choices(0)
    assert len(choices) == 10
    assert not any((0, film) in shares for film in choices)
    assert all(0 < choice.scores[0] < 1 for choice in choices.values())


def test_the_deck_starts_with_fame_and_follows_the_answers():
    special = {400: {"votes": 2_000_000}}
    assert next_card(Club([], special).pool, NEWCOMER, []).imdb_id == 400
    for genre, other in ((1, 2), (2, 1)):
        seen, not_seen = range(genre, 80, 10), [400, *range(other, 80, 10), *range(3, 80, 10)]
        club = Club([], special, stored=not_seen, unscored=[(NEWCOMER, film) for film in seen])
        card = next_card(club.pool, NEWCOMER, [Candidate(f, f) for f in not_seen]).imdb_id
        assert card % 10 == genre
        assert card not in seen
