"""What a club's sheet says: scales, zeros, dates, films, and what is left out."""

from datetime import date

import pytest

from core.domain.errors import Refusal
from core.domain.titles import Named
from core.files import read, read_pairs
from core.files.contents import FilmRow, NightRow, Skip, WatchlistRow
from tests.core.files.samples import (
    CLUB,
    DATA,
    GRID,
    doubts,
    names,
    read_file,
    read_tabs,
    read_text,
    reasons,
    scores,
    wished,
)

SAVED = {
    "UTF-16 with tabs": GRID.replace(",", "\t").encode("utf-16"),
    "a byte order mark and CRLF": GRID.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": GRID.replace("\n", "\r").encode(),
    "semicolons and decimal commas": GRID.replace(",", ";").replace(".", ",").encode(),
    "a separator hint": ("sep=;\n" + GRID.replace(",", ";")).encode(),
    "bars": GRID.replace(",", " | ").encode(),
    "empty rows": ("\n\n" + GRID.replace("\n", "\n,,,\n\n")).encode(),
    "trailing commas": GRID.replace("\n", ",\n").replace("Cy,", "Cy").encode(),
    "odd figures": GRID.replace("8.5", "８．５").replace(",9,", ",9.00E+00,").encode(),
    "a code fence": f"```csv\n{GRID}```".encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_ways_of_saving_give_one_result(data):
    contents = read(data, "club.txt")
    assert (scores(contents), wished(contents)) == (CLUB, [])


def test_watch_dates_pickers_and_unwatched_films():
    contents = read_file(DATA / "sheets" / "suffix-columns.csv")
    assert contents.nights[1] == NightRow(1, date(2025, 3, 16), picker=1)
    assert contents.ratings[0][3:] == (10, date(2025, 3, 9), "sheet", "", False, 0)
    assert (wished(contents), contents.watchlist) == (["Heat"], [WatchlistRow(4, 0, shared=True)])


def test_a_summary_tab_gives_its_pickers():
    contents = read_file(DATA / "sheets" / "sheet-per-member.xlsx")
    assert [night.picker for night in contents.nights] == [0, 1, 2, 0]


def test_everything_left_out_is_listed_with_its_place():
    contents = read_text("""
        Film club
        Film,Ada,Bo,Genre,Picker
        Alien,8,asleep,Horror,the wheel
        I, Tonya,7,6,Drama,Ada
        ,5,5,,
        Heat,-3,9,Crime,Bo""")
    assert set(contents.skipped) == {
        Skip("row 1", "above the header"),
        Skip("column D (Genre)", "column not needed"),
        Skip("row 3 (Bo)", "not a score"),
        Skip("row 4", "more cells than the header"),
        Skip("row 5", "no title"),
        Skip("row 6 (Ada)", "off the scale"),
    }


def test_titles_and_names_past_the_limits_are_skipped():
    contents = read_text(f"member,title,rating\nAda,{'a' * 251},4\n{'b' * 81},Heat,4\nAda,Heat,5")
    assert scores(contents) == {("Ada", "Heat"): 5}
    assert reasons(contents) == {"title too long": 1, "name too long": 1}


def test_spellings_of_one_film_or_name_are_one():
    contents = read_text(
        "member,title,rating\nZoë,The Thing (1982),4\nZOE,Dune,3\nBo,thing (1982),5"
    )
    assert (names(contents), contents.films) == (
        ["Zoë", "Bo"],
        [FilmRow("The Thing", 1982), FilmRow("Dune")],
    )


def test_whoever_rated_batman_and_the_batman_means_two_films():
    contents = read_text("Film,Ada,Bo\nBatman,4,\nThe Batman,5,3")
    assert contents.films == [FilmRow("Batman"), FilmRow("The Batman", twin=1)]
    assert len(contents.ratings) == 3


def test_imdb_links_tell_films_apart():
    link = "https://www.imdb.com/title/tt"
    contents = read_text(f"Film,Link,Ada\nDune,{link}0087182/,2\nDune,{link}1160419/,5")
    assert contents.films == [FilmRow("Dune", None, 87182), FilmRow("Dune", None, 1160419, twin=1)]


def nights(contents):
    return [
        (
            contents.films[night.film].title,
            night.watched_on and str(night.watched_on),
            None if night.picker is None else contents.members[night.picker].name,
            [viewing.score for viewing in contents.viewings if viewing.night == at],
        )
        for at, night in enumerate(contents.nights)
    ]


def test_a_film_on_two_dates_is_two_nights():
    contents = read_text("Date,Film,Host,Ada,Bo\n2025-01-01,Alien,Bo,5,\n2020-01-01,Alien,Ada,3,4")
    assert nights(contents) == [
        ("Alien", "2020-01-01", "Ada", [3, 4]),
        ("Alien", "2025-01-01", "Bo", [5]),
    ]
    assert scores(contents) == {("Ada", "Alien"): 5, ("Bo", "Alien"): 4}


def test_scores_that_come_in_over_some_days_are_one_night():
    contents = read_text("Timestamp,Name,Film,Score\n2025-01-01,Ada,Alien,5\n2025-01-03,Bo,Alien,4")
    assert nights(contents) == [("Alien", "2025-01-01", None, [5, 4])]


def test_many_scores_that_overrule_others_are_asked_about():
    contents = read_text("member,title,rating\nAda,Alien,5\nAda,Alien,3\nBo,Alien,4")
    assert (scores(contents)["Ada", "Alien"], doubts(contents)) == (3, {"repeats": "last"})


@pytest.mark.parametrize(
    "text",
    [
        "Film,Ada,Bo\nWeek 1 - Bo,,\nAlien,4,5\nWeek 2 - Ada,,\nHeat,3,2",
        "Week,Film,Ada,Bo\nWeek 1 - Bo,Alien,4,5\nWeek 2 - Ada,Heat,3,2",
        ",Week 1 - Bo,Week 2 - Ada\n,Alien,Heat\nAda,4,3\nBo,5,2",
        "Name,Alien (Week 1 - Bo),Week 2 - Ada: Heat\nAda,4,3\nBo,5,2",
        "Name,Alien,Heat\nPicked by,Bo,Ada\nAda,4,3\nBo,5,2",
        "Film,Ada,Bo\nAlien (Bo's pick),4,5\nHeat (Ada's pick),3,2",
    ],
)
def test_pickers_in_headings(text):
    contents = read_text(text)
    assert nights(contents) == [("Alien", None, "Bo", [4, 5]), ("Heat", None, "Ada", [3, 2])]
    assert not contents.doubts


@pytest.mark.parametrize(
    "text",
    [
        "Film,Ada,Bo,Bo's thoughts\nAlien,4,5,{}",
        "Film,Ada,Comment,Bo,Comment\nAlien,4,,5,{}",
        "Member,Film,Score,Notes\nAda,Alien,4,\nBo,Alien,5,{}",
        "Member,Alien,Alien comments\nAda,4,\nBo,5,{}",
    ],
)
def test_comments_become_reviews(text):
    assert [v.review for v in read_text(text.format("So good")).viewings] == ["", "So good"]
    assert len(read_text(text.format("long " * 500)).viewings[1].review) == 2000


def test_the_clubs_own_notes_are_nobodys_review():
    contents = read_text("Film,Ada,Bo,Notes\nAlien,4,5,At the cinema")
    assert [viewing.review for viewing in contents.viewings] == ["", ""]


@pytest.mark.parametrize(
    ("cells", "scale", "asked"),
    [
        ("4 5 3.5", 5, False),
        ("★★★★ *** ★★½", 5, False),
        ("4/10 3/10 5", 10, False),
        ("12 17 9", 20, False),
        ("55 80 9", 100, False),
        ("2 3 3", 5, False),
        ("1 2 3 4 " * 8, 5, True),
        ("0.2 0.8 1", 1, False),
        ("4 6 5.5 " * 4, 10, True),
        ("7 8 9 6 7 8 5 9 10 85", 10, True),
    ],
)
def test_the_scale_is_inferred(cells, scale, asked):
    contents = read_text("Film,Ada\n" + "\n".join(f"F{n},{c}" for n, c in enumerate(cells.split())))
    assert (contents.scale, "scale" in doubts(contents)) == (scale, asked)


def test_any_scale_can_be_chosen():
    contents = read_text("Film,Ada\nAlien,4\nHeat,6", scale="7")
    assert (contents.scale, doubts(contents)) == (7, {})


def test_scores_that_name_another_scale_are_converted():
    assert scores(read_text(GRID + "Heat,4/5,70%,"))["Ada", "Heat"] == 8
    contents = read_text("member,title,rating,scale\nAda,Alien,3,6\nBo,Alien,4,6\nCy,Alien,5,10")
    assert (contents.scale, list(scores(contents).values())) == (6, [3, 4, 3])


def test_a_year_on_a_smaller_scale_is_converted_and_asked_about():
    tabs = {"2024": "Film,Ada,Bo,Cy\nHeat,4,5,3\nJaws,5,4,4\nCats,1,2,1", "2025": GRID}
    contents = read_tabs(tabs)
    assert (scores(contents)["Ada", "Heat"], doubts(contents)) == (8, {"scale:2024": "5"})
    assert scores(read_tabs(tabs, **{"scale:2024": "10"}))["Ada", "Heat"] == 4


def test_a_rare_zero_is_a_score_and_zeros_that_fill_the_grid_are_not():
    rare, filling = GRID + "Cats,0,1,", GRID.replace(",,", ",0,") + "Heat,0,0,0"
    assert scores(read_text(rare))["Ada", "Cats"] == 0
    assert ("Ada", "Cats") not in scores(read_text(rare, zeros="blanks"))
    contents = read_text(filling)
    assert (scores(contents), wished(contents), doubts(contents)) == (
        CLUB,
        ["Heat"],
        {},
    )


def dated(*days: str, **choices: str):
    rows = (f'"{day}",F{n},5' for n, day in enumerate(days))
    return read_text("\n".join(["Date,Film,Ada", *rows]), **choices)


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-22",
        "2025/3/22",
        "20250322",
        "22/03/2025",
        "3/22/25",
        "22.3.2025",
        "45738",
        "1742650000",
        "22-Mar-25",
        "Saturday, March 22nd, 2025",
        "3/22/2025 9:05 PM",
        "2025-03-22T21:05:00Z",
    ],
)
def test_date_spellings(text):
    contents = dated(text)
    assert (contents.nights[0].watched_on, doubts(contents)) == (date(2025, 3, 22), {})


def test_the_order_of_day_and_month_is_proven_or_asked():
    assert dated("3/4/2025", "3/13/2025").nights[0].watched_on == date(2025, 3, 4)
    assert doubts(dated("3/4/2025", "3/11/2025")) == {"dates": "day-first"}
    answered = dated("3/4/2025", "3/11/2025", dates="month-first")
    assert answered.nights[0].watched_on == date(2025, 3, 4)


@pytest.mark.parametrize(
    "days", ["1/5 1/8 2/2 2/9 3/1", "3/1 2/9 2/2 1/8 1/5", "2/9 1/5 3/1 1/12 2/2"]
)
def test_dates_in_order_or_on_one_weekday_show_which_comes_first(days):
    month_first = [f"{day}/2024" for day in days.split()]
    day_first = ["{1}/{0}/{2}".format(*day.split("/")) for day in month_first]
    for contents in (dated(*month_first), dated(*day_first)):
        assert date(2024, 1, 5) in [night.watched_on for night in contents.nights]
        assert not contents.doubts


def test_years_that_may_be_those_of_watching_are_asked_about():
    text = "Year,Film,Ada\n" + "\n".join(f"{2023 + n // 3},F{n},5" for n in range(6))
    assert doubts(read_text(text)) == {"column:Year": "year"}
    assert doubts(read_text(text.replace("Year", "Released"))) == {}


def test_a_last_row_with_a_year_is_a_film_and_no_total():
    text = "Title,Year,Rating10\nAlien,1979,8\nAverage,{},7"
    assert len(read_text(text.format("2011")).ratings) == 2
    assert len(read_text(text.format("")).ratings) == 1


@pytest.mark.parametrize("day", ["March 22", "22/3", "Sat 22 Mar"])
def test_a_date_without_a_year_takes_that_of_its_tab_or_file(day):
    text = f"Date,Film,Ada\n{day},Alien,5"
    for contents in (read_text(text, "club 2023.csv"), read_tabs({"2023": text, "Rules": "None"})):
        assert contents.nights[0].watched_on == date(2023, 3, 22)


def test_otherwise_a_date_without_a_year_is_not_given_one():
    contents = dated("March 22")
    assert (contents.ratings[0].watched_on, len(contents.skipped)) == (None, 1)


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("", {}, "empty"),
        ("Film,Ada,Bo\nAlien,A-,B+", {}, "letter grades"),
        ("member,title,rating\nAda,Alien,B+", {}, "letter grades"),
        ("Gender,Rate [Alien],Rate [Heat]\nMale,4,5\nMale,3,2", {}, "no column that names"),
        ("Film,Plot,Gore,Fun\nAlien,4,5,3", {}, "no ratings"),
        ("Film,Average\nAlien,8.2", {}, "average or total"),
        ("user,score\nAda,4\nAda,5", {}, "member, title and rating"),
        ("Film,Picked by,Rating\nAlien,Ada,8", {}, "which member"),
        ('Film,Ada\n"Alien,4\nHeat,5\n"I, Tonya",3', {}, "quotation mark on line 2"),
        ("<!DOCTYPE html><title>Sign in</title>", {}, "web page"),
        (GRID, {"scale": "5"}, "not from 0 to 5"),
        (GRID, {"scale": "1000"}, "from 1 to 100"),
        (GRID + "Cats,0,,", {"zeros": "maybe"}, "scores, blanks"),
    ],
)
def test_refusals_name_the_cause(text, choices, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(text, **choices)


def test_pairs_keep_their_order_and_repeats():
    data = b"title;fold;member;year\nDune;1;Bo;1984\n1917;2;7;\nDune (1984);3;Bo;\n"
    dune = ("Bo", Named("Dune", 1984))
    assert [pair[:2] for pair in read_pairs(data, "pairs.csv")] == [
        dune,
        ("7", Named("1917")),
        dune,
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"Ada,Alien\nBo,Heat", "header"), (b"member,title\nAda,\nBo,Heat", "row 2")],
)
def test_faulty_pairs_are_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_pairs(data, "pairs.csv")
