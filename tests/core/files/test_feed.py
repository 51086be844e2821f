from datetime import date
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import files
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Review
from core.domain.titles import Named
from core.files.feed import MAX_BYTES, DiaryEntry, parse
from tests.letterboxd import Logged, feed_of

DAY = date(2026, 3, 14)
HEAT = feed_of([Logged(1, "Heat", 1995, 4)])


def only(logged):
    [entry] = parse(feed_of([logged])).entries
    return entry


def test_an_entry_is_read_whole():
    logged = Logged(7, "Léon & <Co>, 2", 1994, 3.5, DAY, 1_773_500_000, "Fine.")
    film, review = Named("Léon & <Co>, 2", 1994), Review("Fine.")
    assert only(logged) == DiaryEntry(7, film, 3.5, DAY, 1_773_500_000, review)


def test_all_but_the_title_can_be_missing_and_watched_on_is_no_review():
    assert only(Logged(7, "Rob Roy")) == DiaryEntry(7, Named("Rob Roy"), None, None, 0, Review())


def test_a_review_becomes_plain_text_with_its_paragraphs():
    html = (
        'I <em>liked</em> <a href="https://example.org" rel="nofollow">it</a> &lt;3</p> '
        "<blockquote><p>One<br />two</p></blockquote><p>Tom &amp; Jerry"
    )
    assert (
        only(Logged(7, "Up", review=html)).review.text == "I liked it <3\n\nOne\ntwo\n\nTom & Jerry"
    )


def test_a_spoiler_is_marked_and_loses_its_warning():
    assert only(Logged(7, "Up", review="He flies.", spoiler=True)).review == ("He flies.", True)


def test_a_long_review_is_cut_to_the_limit():
    review = only(Logged(7, "Up", review="word " * 5000)).review
    assert len(review.text) == limits.REVIEW_LENGTH


@given(st.text(st.sampled_from("ab <>&;#\"'/é★\x0b"), min_size=1).filter(str.strip))
def test_whatever_a_member_writes_comes_back_as_written(text):
    assert only(Logged(7, "Up", review=escape(text))).review.text.split() == text.split()


@pytest.mark.parametrize("score", ["nan", "5.5", "-1", "four", "0.0"])
def test_a_score_off_the_scale_is_no_score(score):
    assert parse(HEAT.replace(b">4.0<", f">{score}<".encode())).entries[0].score is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<!DOCTYPE html><html>Back soon</html>", "not a Letterboxd feed"),
        (b"", "not a Letterboxd feed"),
        (__file__.encode(), "not a Letterboxd feed"),
        (HEAT[:-200], "cut short"),
        (HEAT.replace(b"Letterboxd - ", b"The news - "), "not one of Letterboxd's"),
        (HEAT + b" " * MAX_BYTES, "over the limit"),
    ],
    ids=["a page", "nothing", "a path", "half", "another site", "too large"],
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        parse(data)


def test_a_saved_feed_is_a_personal_import_without_its_television_and_lists():
    saved = feed_of(
        [
            Logged(1, "Heat", 1995, 5, DAY, published=1),
            Logged(2, "Heat", 1995, 3, date(2020, 1, 1), published=2, review="Long."),
            Logged(3, "Severance", 2022, 4, DAY, television=True),
            Logged(4, "Up", 2009, None, DAY, published=3),
        ]
    )
    contents = files.read(b"\xef\xbb\xbf" + saved, "download")
    assert (contents.kind, contents.personal) == ("Letterboxd feed", True)
    assert [(contents.films[v.film].title, v.score, v.review) for v in contents.viewings] == [
        ("Heat", 3, "Long."),
        ("Heat", 5, ""),
        ("Up", None, ""),
    ]
    assert contents.skipped == [("Severance", "television")]
