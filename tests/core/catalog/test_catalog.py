import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.catalog import Catalog, matching, well_known
from core.domain.facts import COLUMNS, Entry, Kind, genre_bits
from core.domain.titles import Named
from tests.imdb_files import FILMS, TELEVISION, Row, build_catalog, imdb_id


def answers(catalog):
    return (
        catalog.match("Heat").candidates + catalog.match("The Matrx").candidates,
        catalog.complete("t"),
        catalog.link([Named("Heat")]),
        catalog.entry(imdb_id("Heat")),
        len(catalog.facts([imdb_id("Heat")], [1])),
        len(catalog.well_known()),
        (len(catalog), catalog.stamp),
        catalog.complete_director("j"),
    )


EMPTY = ([], [], [None], None, 0, 0, (0, None), [])


def test_no_file_is_an_empty_catalogue_and_no_problem(tmp_path):
    for catalog in (Catalog(None), Catalog(tmp_path / "missing.db")):
        assert (answers(catalog), catalog.problem()) == (EMPTY, None)
    assert not list(tmp_path.iterdir())


def another_format(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE edition SET format = 0")


def wreck_all_but_the_start(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192].ljust(len(data), b"\xff"))


@pytest.mark.parametrize(
    "damage",
    [
        another_format,
        wreck_all_but_the_start,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    ],
)
def test_a_damaged_file_is_empty_and_logged_once_until_rebuilt(tmp_path, caplog, damage):
    catalog = Catalog(path := build_catalog(tmp_path))
    damage(path)
    assert answers(catalog) == answers(catalog) == EMPTY
    assert "matinee catalog update" in catalog.problem()
    assert len(caplog.records) == 1
    build_catalog(tmp_path)
    assert (len(catalog), catalog.problem()) == (len(FILMS), None)


def test_scattered_damage_never_raises(tmp_path):
    whole, rng = build_catalog(tmp_path).read_bytes(), random.Random(0)
    noticed = 0
    for attempt in range(60):
        data = bytearray(whole)
        for _ in range(40):
            data[rng.randrange(4096, len(data))] = rng.randrange(256)
        (path := tmp_path / f"{attempt}.db").write_bytes(data)
        answers(catalog := Catalog(path))
        noticed += catalog.problem() is not None
    assert noticed


def test_a_file_that_will_not_open_is_tried_again(tmp_path, monkeypatch):
    catalog, connect = Catalog(build_catalog(tmp_path)), sqlite3.connect
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *_, **__: connect(tmp_path / "no" / "such"))
        assert answers(catalog) == EMPTY
    assert (len(catalog), catalog.problem()) == (len(FILMS), None)


def test_it_follows_the_file_as_it_comes_changes_and_goes(tmp_path):
    catalog = Catalog(tmp_path / "catalog.db")
    assert len(catalog) == 0
    build_catalog(tmp_path)
    first = catalog.stamp
    assert (len(catalog.well_known()), catalog.source) == (len(FILMS), str(tmp_path / "imdb"))
    path = build_catalog(tmp_path, [Row(1, "Only", 2000)])
    assert [catalog.entry(id).title for id in catalog.well_known().index] == ["Only"]
    assert catalog.stamp > first
    path.unlink()
    assert answers(catalog) == EMPTY


def test_facts_have_a_row_for_each_film_held(tmp_path):
    full = Row(12345678, "Amélie", 2001, "Comedy,Romance", 8.3, 500, 122)
    bare = Row(5, "Bare", None, "", minutes=None)
    catalog = Catalog(build_catalog(tmp_path / "odd #folder?", [full, bare]))
    facts = catalog.facts([99999999, 12345678, 7, 5, 0], labels=[1, 2, 3, 4, 5])
    expected = Entry(12345678, "Amélie", 2001, 122, genre_bits(["Comedy", "Romance"]), 8.3, 500)
    assert (list(facts.index), list(facts.columns)) == ([2, 4], COLUMNS)
    assert catalog.entry(12345678) == expected
    assert [catalog.entry(5), catalog.entry(7)] == [catalog.match("Bare").candidates[0], None]
    assert tuple(facts.loc[2, "year":"votes"]) == (2001, 122, expected.genres, 8.3, 500)
    assert facts.loc[4, ["year", "minutes", "director"]].isna().all()
    for empty in (catalog.facts([], []), Catalog(None).facts([5], [1]), Catalog(None).well_known()):
        assert empty.index.dtype == "int64"
        assert empty[COLUMNS].dtypes.equals(facts.dtypes)


def test_films_of_a_series_share_its_number(tmp_path):
    films = [Row(1, "Saw", 2004), Row(2, "Saw II", 2005), Row(3, "千と千尋", 2001)]
    catalog = Catalog(build_catalog(tmp_path, films))
    [first] = catalog.facts([1], [1])["series"]
    assert list(catalog.facts([3, 2, 1], range(3))["series"] == first) == [False, True, True]


def test_well_known_films_are_features_with_some_for_each_filter(tmp_path, monkeypatch):
    monkeypatch.setattr(well_known, "MOST_VOTED", 2)
    for name in ("EACH_GENRE", "EACH_DECADE", "EACH_GENRE_IN_A_DECADE"):
        monkeypatch.setattr(well_known, name, 1)
    films = [Row(n, f"Drama {n}", 2000, votes=10_000 * n) for n in (1, 2, 3)]
    films += [
        Row(4, "Western", 2000, "Western", votes=5000),
        Row(5, "Old", 1950, votes=4000),
        Row(6, "Gem", 2000, rating=7.8, votes=3000),
        Row(7, "Series", 2019, votes=10**6, kind="tvMiniSeries"),
    ]
    catalog = Catalog(build_catalog(tmp_path, films))
    borrowed = catalog.well_known()
    borrowed.index = [0] * len(borrowed)
    assert list(catalog.well_known().index) == [3, 2, 4, 5, 6]


def test_completion_answers_in_the_middle_of_a_link(catalog):
    begun, answered = threading.Event(), threading.Event()

    class Slow(list):
        def __getitem__(self, part):
            begun.set()
            assert answered.wait(30)
            return super().__getitem__(part)

    with ThreadPoolExecutor() as pool:
        links = pool.submit(catalog.link, Slow([Named("Heat")]))
        assert begun.wait(30)
        offered = catalog.complete("heat")
        answered.set()
        assert links.result() == offered[:1]


def test_a_fault_in_matching_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    catalog = Catalog(build_catalog(tmp_path))
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(matching, "readings", None)
        catalog.match("Heat")
    assert (catalog.match("Heat").sure, catalog.problem()) == (True, None)


def test_it_needs_a_refresh_after_a_week_or_at_once_in_another_format(tmp_path):
    catalog, day = Catalog(path := build_catalog(tmp_path)), 24 * 3600
    built = catalog.stamp
    assert [catalog.needs_refresh(built + days * day) for days in (0, 6, 7)] == [False, False, True]
    another_format(path)
    assert (catalog.stamp, catalog.source) == (None, str(tmp_path / "imdb"))
    assert catalog.needs_refresh(built)
    path.unlink()
    assert not catalog.needs_refresh(built + 7 * day)


def test_directors_are_found_by_number_and_by_name(catalog):
    facts = catalog.facts([imdb_id("Heat"), imdb_id("Casablanca")], [1, 2])
    assert facts["director"].dropna().tolist() == [catalog.find_director("Michael Mann").number]
    assert catalog.entry(imdb_id("Heat")).director == "Michael Mann"
    assert [one.name for one in catalog.complete_director("jam")] == ["James Cameron", "James Wan"]
    assert catalog.find_director("rene laloux").name == "René Laloux"
    assert catalog.find_director("WAN").name == "James Wan"
    assert [catalog.find_director(text) for text in ("Jam", "", '" OR *')] == [None] * 3


def test_a_second_director_has_the_film_too(catalog):
    lilly = catalog.find_director("Lilly Wachowski")
    assert list(catalog.films_by(lilly.number).index) == [imdb_id("The Matrix")]
    assert catalog.entry(imdb_id("The Matrix")).director == "Lana Wachowski"


def test_a_series_is_labelled_and_taken_only_if_far_ahead_of_a_film(tmp_path):
    catalog = Catalog(build_catalog(tmp_path, TELEVISION))
    severance = catalog.match("Severance")
    assert severance.sure
    assert list(map(str, severance.candidates)) == ["Severance (2022) · series", "Severance (2006)"]
    assert catalog.match("Severance 2006").candidates[0].kind is Kind.FILM
    assert not catalog.match("House").sure
    assert set(catalog.well_known()["kind"]) == {Kind.FILM}
