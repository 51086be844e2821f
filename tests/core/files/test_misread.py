"""Files with the faults of real ones: each is read rightly, or stopped with its true cause."""

import csv

import pytest

from core.domain.errors import Refusal
from core.files import read
from tests.core.files.samples import DATA, doubts, read_file

FOLDER = DATA / "misread"
REFUSED = {"ids-not-titles": "ids, such as “m001”", "scores-in-words": "scores in words"}
ASKED = {"seen-checklist-tab": {"tab:Master List": "ignore"}}
READABLE = [
    path
    for path in sorted(FOLDER.iterdir())
    if ".expected" not in path.name and path.stem not in (*REFUSED, "no-header-row")
]


@pytest.mark.parametrize("path", READABLE, ids=lambda path: path.stem)
def test_read_rightly(path):
    assert doubts(read_file(path)) == ASKED.get(path.stem, {})
    contents = read(path.read_bytes(), path.name, ASKED.get(path.stem))
    with path.with_suffix(".expected.csv").open(encoding="utf-8") as file:
        expected = {
            (r["member"], r["title"], int(r["year"] or 0), float(r["rating"]), float(r["scale"]))
            for r in csv.DictReader(file)
        }
    found = {
        (contents.members[r.member].name or "me", film.title, film.year or 0, r.score, r.scale)
        for r in contents.ratings
        for film in [contents.films[r.film]]
    }
    assert (found, contents.doubts) == (expected, [])


@pytest.mark.parametrize(("name", "cause"), REFUSED.items())
def test_refused_with_the_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(FOLDER / f"{name}.csv")


def test_a_file_without_a_header_is_stopped_for_that_and_then_for_naming_no_raters():
    path = FOLDER / "no-header-row.csv"
    assert "no header row" in read_file(path).doubts[0].question
    choices = {"header": "none", "column:A": "title"}
    assert "or pick the films?" in read(path.read_bytes(), "", choices).doubts[0].question
    with pytest.raises(Refusal, match="which member gave it"):
        read(path.read_bytes(), "", choices | {"column:D": "picker", "column:E": "mine"})
