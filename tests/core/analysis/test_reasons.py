"""A reason names what moved a film, and real ratings bear it out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.reasons import Cited, Friends, Generosity, Kin, Leaning, Public, for_guess
from core.domain.facts import genre_bits
from tests.core.analysis.model.clubs import NEWCOMER
from tests.core.analysis.recommending.clubs import BACKGROUND, Club

GREAT = {"rating": 7.9, "votes": 400_000}


def test_a_friend_who_loved_it_is_named_and_one_who_shrugged_is_not():
    club = Club([*BACKGROUND, (1, 400, 1.0), (2, 400, 0.65)], {400: GREAT})
    assert club.choices(0)[400].reason == Friends(True, [Cited(1, 400, 1.0)])


@pytest.mark.parametrize("tie", ["series", "director"])
@pytest.mark.parametrize(("member", "own"), [(0, True), (NEWCOMER, False)])
def test_relatives_are_cited_with_their_scores(tie, member, own):
    special = dict.fromkeys([400, 401, 402], GREAT | {tie: 5})
    club = Club([*BACKGROUND, (0, 400, 0.9), (0, 401, 1.0)], special)
    reason = club.choices(member, directed=[402])[402].reason
    assert reason == Kin(True, tie, own, [Cited(0, 401, 1.0), Cited(0, 400, 0.9)])


def test_a_director_whom_they_disliked_is_no_reason():
    special = dict.fromkeys([400, 401, 402], GREAT | {"director": 5})
    club = Club([*BACKGROUND, (0, 400, 0.2), (0, 401, 0.3)], special)
    assert club.choices(0, directed=[402])[402].reason == Public(True, 7.9)


@pytest.mark.parametrize(("share", "scored"), [(0.9, True), (0.55, False)])
def test_a_genre_is_said_to_be_liked_only_if_the_scores_show_it(share, scored):
    club = Club([*BACKGROUND, *((0, film, share) for film in range(1, 150, 10))])
    [choice] = club.choices(0, directed=[151]).values()
    assert isinstance(choice.reason, Leaning)
    assert (choice.reason.genre, choice.reason.own, choice.reason.scored) == (
        "Horror",
        True,
        scored,
    )


def test_a_low_guess_has_reasons_against():
    club = Club([*BACKGROUND, (1, 400, 0.1), (2, 400, 0.2)], {400: {"rating": 5.0}})
    reasons = for_guess(club.model, club.ratings, club.facts, 0, 400)
    assert Public(False, 5.0) in reasons
    assert Friends(False, [Cited(1, 400, 0.1), Cited(2, 400, 0.2)]) in reasons


def test_a_harsh_member_is_told_so():
    club = Club(
        [*BACKGROUND, *((9, film, 0.2) for member, film, _ in BACKGROUND if member == 0)], {400: {}}
    )
    assert for_guess(club.model, club.ratings, club.facts, 9, 400)[0] == Generosity(False)


@settings(max_examples=25)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 2), st.integers(400, 407)), st.sampled_from([0.1, 0.5, 0.8, 1])
    )
)
def test_every_rating_cited_for_a_film_is_real_and_good(shares):
    special = {film: GREAT | {"director": film % 2} for film in range(400, 408)}
    club = Club([(*pair, share) for pair, share in shares.items()], special)
    for choice in club.choices(0, directed=[*special]).values():
        for member, film, share in getattr(choice.reason, "ratings", []):
            assert shares[member, film] == share >= 0.7


def test_generosity_is_not_named_beside_a_bias_that_says_otherwise():
    harsh = [(9, film, 0.2) for member, film, _ in BACKGROUND if member == 0]
    club = Club([*BACKGROUND, *harsh], {400: {}})
    assert Generosity(False) not in for_guess(club.model, club.ratings, club.facts, 9, 400, 0.1)


def test_films_in_view_together_have_different_reasons():
    club = Club([(member, film, 0.9) for member in range(4) for film in range(1, 90, 10)])
    reasons = [choice.reason for choice in club.choices(0, 5).values()]
    assert all(isinstance(reason, Leaning) for reason in reasons)
    assert len(set(reasons)) == 5


def test_one_film_that_everyone_loved_is_no_taste_for_its_genre():
    western = GREAT | {"genres": genre_bits(["Western"])}
    club = Club([(member, 400, 1.0) for member in range(6)], {400: western, 401: western})
    assert not isinstance(club.choices(NEWCOMER, directed=[401])[401].reason, Leaning)
