"""What goes out, and that it comes back."""

import csv
import io
import re
import zipfile
from dataclasses import replace
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from core.domain.titles import name_key, tidy, title_key
from core.files import Contents, csv_text, letterboxd_csv, listing_csv, read, server_csv, workbook
from core.files.contents import FilmRow, MemberRow, RatingRow, WatchlistRow
from tests.core.files.samples import CLUB, GRID, read_text, scores

AWKWARD = [
    "=1+1",
    "+1",
    "-",
    "@everyone",
    "'=x",
    "'71",
    "007",
    "9/11",
    "May 5",
    "TRUE",
    "1917",
    "Film",
    "Average",
    "N/A",
    'a;b,"c"',
    "Dune (1984)",
]
texts = (st.sampled_from(AWKWARD) | st.text(max_size=20)).map(tidy).filter(bool)
titles = st.sampled_from([*AWKWARD[:-1], "Amélie", "WALL·E", "千と千尋の神隠し", "Сталкер"])
days = st.none() | st.dates(date(1990, 1, 1), date(2060, 1, 1))
years = st.none() | st.integers(1880, 2090)
scales = st.sampled_from([5, 6.5, 10, 100])


@st.composite
def servers(draw) -> Contents:
    accounts = st.none() | st.integers(1, 2**63 - 1)
    member = st.builds(MemberRow, texts, accounts, st.booleans())
    members = draw(st.lists(member, min_size=1, max_size=4, unique_by=lambda m: m[:2]))
    who = st.integers(0, len(members) - 1)
    imdb_ids = st.none() | st.integers(1, 10**8)
    film = st.builds(FilmRow, texts, years, imdb_ids, st.integers(0, 2), days, st.none() | who)
    films = draw(st.lists(film, min_size=1, max_size=5, unique_by=lambda f: (*f[:2], f.twin)))
    what = st.integers(0, len(films) - 1)
    ratings = []
    for pair in draw(st.lists(st.tuples(who, what), unique=True)):
        scale, source = draw(scales), draw(st.sampled_from(["discord", "sheet", "export"]))
        score = round(draw(st.floats(0, scale)), 6)
        ratings.append(RatingRow(*pair, score, scale, draw(days), source))
    wishes = draw(
        st.lists(st.builds(WatchlistRow, what, st.none() | who, st.booleans()), unique=True)
    )
    return Contents("Matinee server export", False, draw(scales), members, films, ratings, wishes)


def resaved(data: bytes) -> bytes:
    """As a spreadsheet might save it, having taken what it could for numbers and dates."""

    def convert(cell: str) -> str:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
            return f"{date.fromisoformat(cell):%m/%d/%Y}"
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell):
            return f"{float(cell):.15g}".replace(".", ",")
        return "#SPOILT" if re.fullmatch(r"[=+@-].*|\d+/\d+|May \d|TRUE", cell) else cell

    saved = io.StringIO()
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    csv.writer(saved, delimiter=";").writerows(map(convert, row) for row in rows)
    return saved.getvalue().encode("utf-16")


@given(servers())
def test_a_server_comes_back_with_nothing_lost(server):
    assert read(server_csv(server), "server.csv") == server


@given(servers())
def test_a_server_survives_a_spreadsheet(server):
    assert read(resaved(server_csv(server)), "server.csv") == server


def test_an_empty_server_comes_back():
    empty = Contents("Matinee server export", False, 10)
    assert read(server_csv(empty), "server.csv") == empty


def test_a_spoilt_row_of_a_server_is_reported():
    data = server_csv(read_text(GRID)).replace(b"8.5", b"85")
    contents = read(data, "server.csv")
    assert (len(contents.ratings), contents.skipped) == (10, [("row 10", "off the scale")])


@given(
    st.lists(
        st.tuples(titles, years, st.integers(1, 10), days),
        min_size=1,
        unique_by=lambda row: title_key(row[0]),
    )
)
def test_a_members_ratings_come_back_from_the_letterboxd_file(rows):
    mine = Contents("Letterboxd export", True, 5, [MemberRow("")])
    for at, (title, year, halves, day) in enumerate(rows):
        mine.films.append(FilmRow(title, year, at + 1))
        mine.ratings.append(RatingRow(0, at, halves / 2, 5, day, "export"))
    assert read(letterboxd_csv(mine), "mine.csv") == mine


def test_letterboxd_gets_half_stars():
    mine = read_text("Film,Rating\nAlien,8.5\nHeat,7.2\nCats,0")
    rows = csv.DictReader(io.StringIO(letterboxd_csv(mine).decode()))
    assert [row["Rating"] for row in rows] == ["4.5", "3.5", "0.5"]


def test_text_stays_text_and_numbers_stay_numbers():
    assert csv_text([["=A1", "-x", "'71", -0.5, 4.0, None]]) == "'=A1,'-x,'71,-0.5,4,\n"


def test_the_listing_starts_with_the_four_columns_and_reads_back():
    club = read_text(GRID.replace("Bo", "@Bo"))
    assert listing_csv(club).startswith("member,title,year,rating,")
    assert read_text(listing_csv(club)) == replace(club, skipped=[])
    assert "\nme,Alien,,4," in listing_csv(read_text("Film,Rating\nAlien,4"))


def test_only_the_ratings_of_our_workbook_are_read():
    members = ["Ada", "Bo", "=Cy"]
    films = list(dict.fromkeys(film for _, film in CLUB))
    header = ["Film", "Year", *members]
    grid = [[film, None, *(CLUB.get((m.lstrip("="), film)) for m in members)] for film in films]
    data = workbook(
        {
            "Ratings": [header, *grid],
            "Predictions": [header, *([film, None, 7.1, 7.2, float("nan")] for film in films)],
            "Member biases": [["Member", "Bias", "Ratings"], ["Ada", -0.2, 4]],
            "Film biases": [["Film", "Bias", "Ratings"], ["Alien", 0.8, 3]],
        }
    )
    contents = read(data, "club.xlsx")
    assert {(name_key(who), film): s for (who, film), s in scores(contents).items()} == {
        (name_key(who), film): score for (who, film), score in CLUB.items()
    }
    assert (contents.members[2].name, contents.doubts) == ("=Cy", [])
    sheet = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b'state="frozen"' in sheet
    assert b"<f>" not in sheet
