"""What goes out, and that it comes back."""

import csv
import io
import re
import zipfile
from dataclasses import replace
from datetime import date
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from core.domain.records import Source
from core.domain.titles import name_key, tidy, title_key
from core.files import Contents, csv_text, letterboxd_csvs, listing_csv, read, server_csv, workbook
from core.files.contents import FilmRow, MemberRow, NightRow, ViewingRow, WatchlistRow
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
REVIEWS = ["", "=1+1", 'He said "no", twice.\nThen left', "<b>3 & 4</b> <3", "10/10", "a\\b\\"]
texts = (st.sampled_from(AWKWARD) | st.text(max_size=20)).map(tidy).filter(bool)
titles = st.sampled_from([*AWKWARD[:-1], "Amélie", "WALL·E", "千と千尋の神隠し", "Сталкер"])
days = st.none() | st.dates(date(1990, 1, 1), date(2060, 1, 1))
years = st.none() | st.integers(1880, 2090)
scales = st.sampled_from([5, 6.5, 10, 100])
reviews = st.just("") | st.lists(texts, min_size=1, max_size=3).map("\n".join)


@st.composite
def servers(draw) -> Contents:
    accounts = st.none() | st.integers(1, 2**63 - 1)
    member = st.builds(MemberRow, texts, accounts, st.booleans(), st.booleans())
    members = draw(st.lists(member, min_size=1, max_size=4, unique_by=lambda m: m[:2]))
    imdb_ids, twins = st.none() | st.integers(1, 10**8), st.integers(0, 2)
    film = st.builds(FilmRow, texts, years, imdb_ids, twins, st.booleans())
    films = draw(st.lists(film, min_size=1, max_size=5, unique_by=lambda f: (*f[:2], f.twin)))
    who, what = st.integers(0, len(members) - 1), st.integers(0, len(films) - 1)
    server = Contents("Matinee server export", False, draw(scales), members, films)
    server.time_zone = draw(st.sampled_from([None, "America/New_York", "Etc/GMT+5"]))
    server.nights = draw(st.lists(st.builds(NightRow, what, days, st.none() | who), max_size=4))
    for member, film in sorted(draw(st.lists(st.tuples(who, what), max_size=10))):
        scale, source = draw(scales), draw(st.sampled_from(get_args(Source)))
        score = draw(st.none() | st.floats(0, scale).map(lambda score: round(score, 6)))
        nights = [at for at, night in enumerate(server.nights) if night.film == film]
        review, night = draw(reviews), draw(st.sampled_from([None, *nights]))
        server.viewings.append(
            ViewingRow(
                member, film, score, scale, draw(days), source, review, draw(st.booleans()), night
            )
        )
    own = st.builds(WatchlistRow, what, who, st.just(False))
    shared = st.builds(WatchlistRow, what, st.none() | who, st.just(True))
    server.watchlist = draw(st.lists(own, max_size=2)) + draw(st.lists(shared, max_size=2))
    server.aliases = draw(st.lists(st.tuples(who, texts), max_size=2))
    spelling = st.builds(FilmRow, texts, years, imdb_ids, twins, st.just(False))
    server.spellings = draw(st.lists(st.tuples(what, spelling), max_size=2))
    return server


def resaved(data: bytes) -> bytes:
    """As a spreadsheet might save it, having taken what it could for numbers and dates."""

    def convert(cell: str) -> str:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
            return f"{date.fromisoformat(cell):%m/%d/%Y}"
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell):
            return f"{float(cell):.15g}".replace(".", ",")
        return "#SPOILT" if re.fullmatch(r"(?s)[=+@-].*|\d+/\d+|May \d|TRUE", cell) else cell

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


def test_sorting_the_rows_keeps_each_members_viewings_in_order():
    server = Contents("Matinee server export", False, 5, [MemberRow("Ada")], [FilmRow("Heat")])
    server.viewings = [ViewingRow(0, 0, score, 5, None, "discord") for score in (2, 5, 1, 3)]
    header, *rows = server_csv(server).splitlines(keepends=True)
    assert read(b"".join([header, *sorted(rows)]), "server.csv") == server


def test_a_row_of_totals_under_a_server_is_no_member():
    data = server_csv(read_text(GRID)) + b"Total,,,7,10" + b"," * 13
    assert read(data, "server.csv").members == read_text(GRID).members


def test_an_empty_server_comes_back():
    empty = Contents("Matinee server export", False, 10)
    assert read(server_csv(empty), "server.csv") == empty


def test_a_spoilt_row_of_a_server_is_reported():
    data = server_csv(read_text(GRID)).replace(b"8.5", b"85")
    contents = read(data, "server.csv")
    assert (len(contents.ratings), contents.skipped) == (10, [("row 14", "off the scale")])


@given(
    st.lists(
        st.tuples(titles, years, st.integers(1, 10), days, st.sampled_from(REVIEWS)),
        min_size=1,
        unique_by=lambda row: title_key(row[0]),
    )
)
def test_a_members_viewings_come_back_from_the_letterboxd_file(rows):
    mine = Contents("Letterboxd export", True, 5, [MemberRow("")])
    for at, (title, year, halves, day, review) in enumerate(rows):
        mine.films.append(FilmRow(title, year, at + 1))
        source = "diary" if day else "export"
        mine.viewings.append(ViewingRow(0, at, halves / 2, 5, day, source, review))
    [data] = letterboxd_csvs(mine)
    assert replace(read(data, "mine.csv"), reading=None) == mine


def test_letterboxd_gets_half_stars():
    [data] = letterboxd_csvs(read_text("Film,Rating\nAlien,8.5\nHeat,7.2\nCats,0"))
    rows = csv.DictReader(io.StringIO(data.decode()))
    assert [row["Rating"] for row in rows] == ["4.5", "3.5", "0.5"]


def test_letterboxds_quoting_gives_a_spreadsheet_no_formula():
    mine = Contents("Letterboxd export", True, 5, [MemberRow("")], [FilmRow('x",=A1,y')])
    mine.viewings = [ViewingRow(0, 0, 4, 5, None, "export", 'a"\n=B1;@C1')]
    [data] = letterboxd_csvs(mine)
    cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_text_stays_text_and_numbers_stay_numbers():
    assert csv_text([["=A1", "-x", "'71", -0.5, 4.0, None]]) == "'=A1,'-x,'71,-0.5,4,\n"


def test_the_listing_starts_with_the_four_columns_and_reads_back():
    club = read_text(GRID.replace("Bo", "@Bo"))
    assert listing_csv(club).startswith("member,title,year,rating,")
    assert read_text(listing_csv(club)).viewings == club.viewings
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
