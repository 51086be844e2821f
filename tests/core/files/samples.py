"""Files for the tests, and short ways to state what was read."""

import csv
from collections import Counter
from pathlib import Path

from core.files import Contents, read, workbook

DATA = Path(__file__).parents[2] / "data"

# What most of the made-up sheets hold, however they lay it out.
CLUB = {
    ("Ada", "Alien"): 8.5,
    ("Bo", "Alien"): 9,
    ("Cy", "Alien"): 7,
    ("Ada", "1917"): 6,
    ("Cy", "1917"): 7.5,
    ("Ada", "Mean Girls"): 10,
    ("Bo", "Mean Girls"): 8,
    ("Cy", "Mean Girls"): 9.5,
    ("Ada", "The Host"): 4,
    ("Bo", "The Host"): 6.5,
    ("Cy", "The Host"): 5,
}
GRID = "Film,Ada,Bo,Cy\nAlien,8.5,9,7\n1917,6,,7.5\nMean Girls,10,8,9.5\nThe Host,4,6.5,5\n"


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def read_text(text: str, name: str = "club.csv", **choices: str) -> Contents:
    return read("\n".join(lines(text)).encode(), name, choices)


def read_tabs(tabs: dict[str, str], **choices: str) -> Contents:
    rows = {name: list(csv.reader(lines(text))) for name, text in tabs.items()}
    return read(workbook(rows), "club.xlsx", choices)


def read_file(path: Path) -> Contents:
    return read(path.read_bytes(), path.name)


def scores(contents: Contents) -> dict[tuple[str, str], float]:
    return {
        (contents.members[rating.member].name, contents.films[rating.film].title): rating.score
        for rating in contents.ratings
    }


def names(contents: Contents) -> list[str]:
    return [member.name for member in contents.members]


def wished(contents: Contents) -> list[str]:
    return [contents.films[entry.film].title for entry in contents.watchlist]


def reasons(contents: Contents) -> Counter[str]:
    return Counter(skip.reason for skip in contents.skipped)


def doubts(contents: Contents) -> dict[str, str]:
    """What was assumed for each open doubt."""
    return {key: value for d in contents.doubts for key, value in d.answers[0].choices.items()}
