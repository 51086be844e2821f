"""One person's export from each site."""

from datetime import date

import pytest

from core.files import read
from core.files.contents import FilmRow, WatchlistRow
from tests.core.files.samples import (
    DATA,
    doubts,
    names,
    read_file,
    read_text,
    reasons,
    scores,
    wished,
)
from tests.core.files.test_limits import zipped

LETTERBOXD = "Date,Name,Year,Letterboxd URI"
IMDB = "Const,Your Rating,Date Rated,Title,Title Type,IMDb Rating,Year"
TMDB = "TMDb ID,IMDb ID,Type,Name,Release Date,Rating,Your Rating,Date Rated"
SIMKL = "SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,Rating,Memo,TVDB,TMDB,IMDB"

DUNES = {
    "IMDb": (f"{IMDB}\ntt0087182,7,5/21/2025,Dune,Movie,6.3,1984", 7, 10),
    "IMDb with original titles": (
        "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\n"
        "tt0087182,7,2025-05-21,Dune,Dune,Film,1984",
        7,
        10,
    ),
    "IMDb in 2017": (
        "position,const,created,Title,Title type,You rated,IMDb Rating,Year\n"
        "1,tt0087182,Wed May 21 00:00:00 2025,Dune,Feature Film,7,6.3,1984",
        7,
        10,
    ),
    "TMDB": (
        f"{TMDB}\n841,tt0087182,movie,Dune,1984-12-14T00:00:00Z,6.2,7.0,2025-05-21T20:18:17Z",
        7,
        10,
    ),
    "Trakt": (
        "rated_at,type,title,year,trakt_rating,trakt_id,imdb_id,rating\n"
        "2025-05-21T06:33:24Z,movie,Dune,1984,6.4,712,tt0087182,7",
        7,
        10,
    ),
    "Simkl": (
        f"{SIMKL}\n5,Dune,movie,1984,completed,,05-21-2025 15:58:41,7,,,841,tt0087182",
        7,
        10,
    ),
    "Criticker": (
        "Score, Film Name, Year, Date Rated, Mini Review, IMDB ID\n"
        '0,Dune,1984,"May 21 2025, 09:30",,tt0087182',
        0,
        100,
    ),
}


@pytest.mark.parametrize(("text", "score", "scale"), DUNES.values(), ids=DUNES)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_columns_are_read_by_name(text, score, scale, case):
    header, row = text.split("\n")
    source = "diary" if "WatchedDate" in header else "export"
    contents = read_text(f"{case(header)}\n{row}")
    assert (contents.personal, names(contents)) == (True, [""])
    assert contents.films == [FilmRow("Dune", 1984, 87182)]
    assert contents.ratings == [(0, 0, score, scale, date(2025, 5, 21), source, "", False, None)]


def test_movielens_has_the_year_in_the_title():
    contents = read_text(
        "movie_id,imdb_id,tmdb_id,rating,average_rating,title\n2021,87182,841,2.0,3.1,Dune (1984)"
    )
    assert (contents.films, contents.ratings[0][2:4]) == ([FilmRow("Dune", 1984, 87182)], (2, 5))


def test_the_letterboxd_archive_gives_its_ratings_and_watchlist():
    contents = read_file(DATA / "exports" / "letterboxd-made-up.zip")
    rated = [(*contents.films[rating.film][:2], rating.score) for rating in contents.ratings]
    assert rated == [("Sinners", 2025, 4.5), ("Dune", 1984, 0.5), ("Dune", 2021, 4)]
    assert (wished(contents), contents.watchlist) == (
        ["28 Years Later"],
        [WatchlistRow(4, 0, False)],
    )


def test_two_letterboxd_films_with_one_title_and_year_stay_two():
    contents = read_text(
        f"{LETTERBOXD},Rating\n2020-10-04,Twin,1922,boxd.it/a,3\n2020-10-04,Twin,1922,boxd.it/b,4"
    )
    assert contents.films == [FilmRow("Twin", 1922), FilmRow("Twin", 1922, twin=1)]


def test_a_diary_has_a_link_for_each_viewing_of_one_film():
    contents = read_text(f"""
        {LETTERBOXD},Rating,Rewatch,Tags,Watched Date
        2025-01-02,Heat,1995,boxd.it/a,5,Yes,,2025-01-01
        2025-01-03,Heat,1995,boxd.it/b,3,,,2019-01-01
        2025-01-04,Cats,2019,boxd.it/c,,,,2025-01-04""")
    assert diary(contents) == [
        ("Heat", "2019-01-01", 3, ""),
        ("Heat", "2025-01-01", 5, ""),
        ("Cats", "2025-01-04", None, ""),
    ]


def diary(contents):
    return [
        (contents.films[v.film].title, v.watched_on and str(v.watched_on), v.score, v.review)
        for v in contents.viewings
    ]


def test_the_files_of_an_archive_give_each_viewing_once_and_the_current_score_last():
    entries = f"{LETTERBOXD},Rating,Watched Date"
    files = {
        "ratings.csv": f"""{LETTERBOXD},Rating
            2025-01-02,Heat,1995,h,5
            2025-06-01,Jaws,1975,j,2
            2020-01-01,Alien,1979,a,4""",
        "diary.csv": f"""{entries}
            2019-01-03,Heat,1995,1,3,2019-01-01
            2025-01-02,Heat,1995,2,5,2025-01-01
            2024-01-01,Jaws,1975,3,4,2024-01-01
            2020-01-01,Alien,1979,4,,2019-12-31""",
        "reviews.csv": f"""{entries},Review
            2025-01-02,Heat,1995,2,5,2025-01-01,<i>That</i> diner &amp; all<br>Again""",
        "watched.csv": f"{LETTERBOXD}\n2019-01-03,Heat,1995,h\n2021-01-01,Cats,2019,c",
    }
    contents = read(zipped(files), "export.zip")
    assert diary(contents) == [
        ("Heat", "2019-01-01", 3, ""),
        ("Heat", "2025-01-01", 5, "That diner & all\nAgain"),
        ("Jaws", "2024-01-01", 4, ""),
        ("Jaws", "2025-06-01", 2, ""),
        ("Alien", "2019-12-31", 4, ""),
        ("Cats", None, None, ""),
    ]
    assert not contents.doubts


def test_simkl_has_films_seen_films_planned_and_series():
    contents = read_text(f"""{SIMKL}
        1,Heat,movie,1995,completed,,2025-01-20,,Long,,,
        2,Jaws,movie,1975,plantowatch,,,,,,,
        3,Monster,anime,2004,completed,s1e74,2025-01-20,9,,,,""")
    assert (diary(contents), wished(contents)) == ([("Heat", "2025-01-20", None, "Long")], ["Jaws"])


def test_criticker_marks_series_in_their_links():
    contents = read_text("""
        Score,Film Name,Mini Review,URL
        80,Fargo,,https://www.criticker.com/tv/Fargo/
        70,The Series,,https://www.criticker.com/film/The-Series/""")
    assert (scores(contents), reasons(contents)) == ({("", "The Series"): 70}, {"series": 1})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("watchlist (1).csv", f"{LETTERBOXD}\n2025-01-01,Heat,1995,boxd.it/a"),
        ("a81f.csv", f"Position,{IMDB}\n1,tt0113277,9,2025-01-01,Heat,Movie,8.3,1995"),
        ("a81f.csv", f"{TMDB}\n949,tt0113277,movie,Heat,1995-12-15,7.9,,"),
    ],
)
def test_a_watchlist_is_never_ratings(name, text):
    contents = read_text(text, name)
    assert (contents.ratings, wished(contents), contents.watchlist[0].shared) == (
        [],
        ["Heat"],
        False,
    )


def test_films_without_scores_were_seen_if_the_name_says_so_and_else_it_is_asked():
    text = f"{LETTERBOXD}\n2025-01-01,Heat,1995,boxd.it/a"
    contents = read_text(text, "watched.csv")
    assert (diary(contents), doubts(contents)) == ([("Heat", None, None, "")], {})
    assert doubts(read_text(text, "films.csv")) == {"tab": "diary"}
    assert wished(read_text(text, "films.csv", tab="watchlist")) == ["Heat"]


def test_series_episodes_and_games_are_counted_in_any_language():
    kept = ["movie", "Spielfilm", "Corto", "TV Mini Series", "Mini-série télévisée", "Video"]
    left = ["tvSeries", "Série télévisée", "Fernsehserie", "Episodio TV", "Jeu vidéo", "Videospiel"]
    rows = (f"tt{n:07},7,2025-01-01,{kind},{kind},6,2000" for n, kind in enumerate(kept + left, 1))
    contents = read_text("\n".join([IMDB, *rows]))
    assert [film.title for film in contents.films] == kept
    assert reasons(contents) == {"series": 3, "episode": 1, "game": 2}


def test_windows_text():
    data = f"{IMDB}\ntt0211915,9,2025-01-01,Amélie,movie,8.3,2001".encode("cp1252")
    assert scores(read(data, "ratings.csv")) == {("", "Amélie"): 9}


def test_a_sites_scale_is_not_overridden():
    contents = read_text(DUNES["IMDb"][0], scale="5")
    assert (contents.scale, reasons(contents)) == (10, {"IMDb is always out of 10": 1})


def test_a_sheet_that_began_as_an_export_is_a_sheet():
    contents = read_text(f"{LETTERBOXD},Ada,Bo\n2025-01-01,Heat,1995,boxd.it/a,4,5")
    assert scores(contents) == {("Ada", "Heat"): 4, ("Bo", "Heat"): 5}


def test_quotes_as_letterboxds_importer_takes_them():
    contents = read_text('Title,Year,imdbID,Rating,WatchedDate\n"The \\"Burbs\\", II",1989,,4,')
    assert scores(contents) == {("", 'The "Burbs", II'): 4}


def test_a_total_under_an_export_is_no_film():
    rows = "2025-01-01,Heat,1995,a,2\n2025-01-01,Up,2009,b,3\nTotal,Total,4004,,5"
    contents = read_text(f"{LETTERBOXD},Rating\n{rows}")
    assert (scores(contents), doubts(contents)) == ({("", "Heat"): 2, ("", "Up"): 3}, {})
