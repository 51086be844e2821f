"""Whatever a table holds, the result is a refusal or keeps the promises of `Contents`."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.errors import Refusal
from core.files import csv_text, read
from tests.core.files.samples import doubts

HEADINGS = [
    "Film",
    "Title",
    "Name",
    "Member",
    "Rating",
    "Date",
    "Year",
    "Scale",
    "Picked by",
    "Avg",
    "Const",
    "Letterboxd URI",
    "Ada",
    "Bo",
    "Ada rating",
    "Alien",
    "",
]
CELLS = [
    "Ada",
    "Bo",
    "Alien",
    "The Alien",
    "Dune (1984)",
    "1917",
    "",
    "",
    "-",
    "0",
    "1",
    "4",
    "4",
    "8,5",
    "9/10",
    "85",
    "-2",
    "B+",
    "3/4/2025",
    "tt0087182",
]
rows = st.lists(st.sampled_from(CELLS + HEADINGS[:5]) | st.text(max_size=3), min_size=3, max_size=5)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(HEADINGS), min_size=5, max_size=5), st.lists(rows, max_size=8))
def test_any_table(header, body):
    data = csv_text([header, *body]).encode("utf-8-sig")
    with suppress(Refusal):
        contents = read(data, "any.csv")
        occasions = {(v.member, v.film, v.watched_on) for v in contents.viewings}
        assert len(occasions) == len(contents.viewings)
        assert all((v.night is None) == contents.personal for v in contents.viewings)
        assert len(set(contents.members)) == len(contents.members)
        assert all(bool(member.name) != contents.personal for member in contents.members)
        for member, film, score, scale, *_ in contents.ratings:
            assert member < len(contents.members)
            assert contents.films[film].title
            assert 0 <= score <= scale == contents.scale
        # Every question can be answered, and is then not asked again.
        choices = {}
        while contents.doubts:
            assert doubts(contents).keys() - choices.keys()
            choices |= doubts(contents)
            contents = read(data, "any.csv", choices)
