"""A small catalogue for tests. Titles and years are real; every other figure is invented."""

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.catalog.build import build
from core.catalog.imdb import BASICS, CREW, NAMES, RATINGS
from core.domain.titles import imdb_tag


class Row(NamedTuple):
    imdb_id: int
    title: str
    year: int | None
    genres: str = "Drama"
    rating: float | None = 7.0
    votes: int = 1000
    minutes: int | None = 100
    original: str | None = None
    kind: str = "movie"
    adult: bool = False
    directors: tuple[str, ...] = ()
    last_year: int | None = None


# Title | year | genres | rating | thousands of votes | original title
_TABLE = """
The Substance | 2024 | Drama,Horror,Sci-Fi | 7.1 | 350
Nosferatu | 2024 | Fantasy,Horror,Mystery | 7.0 | 240
Nosferatu | 1922 | Fantasy,Horror | 7.7 | 110 | Nosferatu, eine Symphonie des Grauens
28 Years Later | 2025 | Horror,Sci-Fi,Thriller | 6.8 | 170
28 Days Later | 2002 | Drama,Horror,Sci-Fi | 7.4 | 480
Sinners | 2025 | Action,Drama,Horror | 7.7 | 330
The Conjuring: Last Rites | 2025 | Horror,Mystery,Thriller | 6.1 | 70
The Conjuring | 2013 | Horror,Mystery,Thriller | 7.4 | 600
Frankenstein | 2025 | Drama,Fantasy,Horror | 7.6 | 220
Frankenstein | 1931 | Drama,Horror,Sci-Fi | 7.9 | 80
Batman | 1989 | Action,Adventure | 7.4 | 410
The Batman | 2022 | Action,Crime,Drama | 7.9 | 880
Toy Story | 1995 | Adventure,Animation,Comedy | 8.4 | 1100
Toy Story 2 | 1999 | Adventure,Animation,Comedy | 7.8 | 640
Toy Story 3 | 2010 | Adventure,Animation,Comedy | 8.2 | 920
Heat | 1995 | Action,Crime,Drama | 8.2 | 760
Alien | 1979 | Horror,Sci-Fi | 8.6 | 1000
Aliens | 1986 | Action,Adventure,Sci-Fi | 8.3 | 800
Lilo & Stitch | 2002 | Adventure,Animation,Comedy | 7.3 | 240
WALL·E | 2008 | Adventure,Animation,Family | 8.5 | 1250
Amélie | 2001 | Comedy,Romance | 8.2 | 810 | Le fabuleux destin d'Amélie Poulain
Wonder Woman | 2017 | Action,Adventure,Fantasy | 7.2 | 710
Wonder Woman 1984 | 2020 | Action,Adventure,Fantasy | 5.5 | 300
1917 | 2019 | Action,Drama,War | 8.1 | 720
Moonlight | 2016 | Drama | 7.5 | 340
Moonlight | 2002 | Drama,Thriller | 6.3 | 1
Dune | 1984 | Action,Adventure,Sci-Fi | 6.4 | 185
Dune: Part One | 2021 | Action,Adventure,Drama | 8.1 | 950
Dune: Part Two | 2024 | Action,Adventure,Drama | 8.6 | 660
Ex Machina | 2014 | Drama,Sci-Fi,Thriller | 7.6 | 610
Star Wars: Episode IV - A New Hope | 1977 | Action,Adventure,Fantasy | 8.7 | 1500 | Star Wars
Star Wars: Episode V - The Empire Strikes Back | 1980 | Action,Adventure,Fantasy | 8.8 | 1400
The Godfather | 1972 | Crime,Drama | 9.1 | 2100
The Godfather Part II | 1974 | Crime,Drama | 8.9 | 1410
Forrest Gump | 1994 | Drama,Romance | 8.7 | 2400
Spirited Away | 2001 | Adventure,Animation,Family | 8.5 | 900 | Sen to Chihiro no kamikakushi
The Lord of the Rings: The Fellowship of the Ring | 2001 | Adventure,Drama,Fantasy | 8.8 | 2110
The Lord of the Rings: The Two Towers | 2002 | Adventure,Drama,Fantasy | 8.7 | 1900
Back to the Future | 1985 | Adventure,Comedy,Sci-Fi | 8.4 | 1390
Back to the Future Part III | 1990 | Adventure,Comedy,Western | 7.3 | 500
Glass Onion: A Knives Out Mystery | 2022 | Comedy,Crime,Mystery | 7.0 | 470
Knives Out | 2019 | Comedy,Crime,Mystery | 7.8 | 820
Napoleon Dynamite | 2004 | Comedy | 6.9 | 250
Time Masters | 1982 | Adventure,Animation,Sci-Fi | 7.1 | 6 | Les maîtres du temps
The Matrix | 1999 | Action,Sci-Fi | 8.6 | 2150
Se7en | 1995 | Crime,Drama,Mystery | 8.5 | 1910
Saw | 2004 | Horror,Mystery,Thriller | 7.5 | 490
Saw V | 2008 | Horror,Mystery,Thriller | 5.9 | 140
Terminator 2: Judgment Day | 1991 | Action,Sci-Fi | 8.5 | 1210
Harry Potter and the Chamber of Secrets | 2002 | Adventure,Family,Fantasy | 7.3 | 730
Harry Potter and the Goblet of Fire | 2005 | Adventure,Family,Fantasy | 7.6 | 715
Spider-Man | 2002 | Action,Adventure,Sci-Fi | 7.3 | 910
The Shawshank Redemption | 1994 | Drama | 9.2 | 3000
Get Out | 2017 | Horror,Mystery,Thriller | 7.9 | 770
The Thing | 1982 | Horror,Mystery,Sci-Fi | 8.1 | 495
Parasite | 2019 | Drama,Thriller | 8.4 | 1050 | Gisaengchung
Casablanca | 1942 | Drama,Romance,War | 8.4 | 630
Singin' in the Rain | 1952 | Comedy,Musical,Romance | 8.2 | 270
Hoop Dreams | 1994 | Documentary,Drama,Sport | 8.2 | 30
12 Angry Men | 1957 | Crime,Drama | 8.9 | 930
"""


_DIRECTED = {
    "Danny Boyle": ["28 Years Later", "28 Days Later"],
    "Ryan Coogler": ["Sinners"],
    "Coralie Fargeat": ["The Substance"],
    "Michael Mann": ["Heat"],
    "James Cameron": ["Aliens", "Terminator 2: Judgment Day"],
    "James Wan": ["Saw", "The Conjuring"],
    "Denis Villeneuve": ["Dune: Part One", "Dune: Part Two"],
    "Francis Ford Coppola": ["The Godfather", "The Godfather Part II"],
    "Rian Johnson": ["Knives Out", "Glass Onion: A Knives Out Mystery"],
    "Lana Wachowski": ["The Matrix"],
    "Lilly Wachowski": ["The Matrix"],
    "René Laloux": ["Time Masters"],
}


def _film(number: int, line: str) -> Row:
    title, year, genres, rating, votes, *original = line.split(" | ")
    return Row(
        9_000_000 + number,
        title,
        int(year),
        genres,
        float(rating),
        votes=int(votes) * 1000,
        minutes=85 + number * 7 % 70,
        original="".join(original) or None,
        directors=tuple(name for name, titles in _DIRECTED.items() if title in titles),
    )


FILMS = [_film(number, line) for number, line in enumerate(_TABLE.strip().splitlines(), 1)]

# Television, and the films that share its titles. A test that wants these adds them to `FILMS`.
TELEVISION = [
    Row(8_000_001, "Severance", 2022, "Drama,Mystery,Sci-Fi", 8.6, 330_000, 50, kind="tvSeries"),
    Row(8_000_002, "Severance", 2006, "Comedy,Horror", 6.4, 42_000),
    Row(8_000_003, "House", 2004, "Drama", 8.7, 540_000, 45, kind="tvSeries", last_year=2012),
    Row(8_000_004, "House", 1977, "Comedy,Horror", 7.2, 36_000),
    Row(8_000_005, "Band of Brothers", 2001, "Drama,War", 9.4, 560_000, 594, kind="tvMiniSeries"),
]


def imdb_id(title: str, year: int | None = None) -> int:
    """The invented id of the one film in `FILMS` with this title and year."""
    (found,) = (f.imdb_id for f in FILMS if f.title == title and year in (None, f.year))
    return found


def write_imdb_files(folder: Path, films: Iterable[Row] = FILMS) -> None:
    files = {file: [_line(*file.columns.split())] for file in (BASICS, RATINGS, CREW, NAMES)}
    people = {}
    for film in films:
        tag, titles = imdb_tag(film.imdb_id), (film.title, film.original or film.title)
        facts = int(film.adult), film.year, film.last_year, film.minutes, film.genres or None
        files[BASICS].append(_line(tag, film.kind, *titles, *facts))
        if film.rating:
            files[RATINGS].append(_line(tag, film.rating, film.votes))
        directors = [people.setdefault(name, f"nm{len(people) + 1:07}") for name in film.directors]
        files[CREW].append(_line(tag, ",".join(directors) or None, None))
    files[NAMES] += [_line(tag, name, None, None, "director", None) for name, tag in people.items()]
    folder.mkdir(parents=True, exist_ok=True)
    for file, lines in files.items():
        (folder / file.name).write_bytes(gzip.compress(b"\n".join(lines) + b"\n"))


def build_catalog(folder: Path, films: Iterable[Row] = FILMS) -> Path:
    """Write IMDb's files to `folder`/imdb, and build `folder`/catalog.db from them."""
    write_imdb_files(folder / "imdb", films)
    build(str(folder / "imdb"), folder / "catalog.db")
    return folder / "catalog.db"


def _line(*fields: object) -> bytes:
    return "\t".join("\\N" if field is None else str(field) for field in fields).encode()
