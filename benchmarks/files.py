"""Check the reader on real exports and made-up sheets, and time it up to and past its limits.

python -m benchmarks.files DATA_FOLDER
"""

import asyncio
import csv
import io
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

from xlsxwriter import Workbook

from core.domain import limits
from core.domain.errors import Refusal
from core.files import Contents, Known, csv_text, read, read_apart, workbook

RUNS = 3
MEMBERS = 20

# Ratings, wishes, and rows skipped as series, episodes or games: by each file's own type column.
EXPORTS = {
    "criticker-made-up.csv": (2, 0, 0),
    "imdb-2017.csv": (756, 0, 18),
    "imdb-cp1252.csv": (269, 0, 0),
    "imdb-current.csv": (227, 0, 736),
    "imdb-italian.csv": (808, 0, 28),
    "imdb-mostly-episodes.csv": (182, 0, 1562),
    "imdb-watchlist.csv": (0, 619, 8),
    "letterboxd-blank-years.csv": (1678, 0, 0),
    "letterboxd-large.csv": (6836, 0, 0),
    "letterboxd-long-links.csv": (766, 0, 0),
    "letterboxd-made-up.zip": (3, 1, 0),
    "movielens.csv": (1063, 0, 0),
    "tmdb.csv": (538, 0, 26),
}


def check(folder: Path) -> Iterator[tuple[str, bool]]:
    for name, expected in EXPORTS.items():
        contents = read((folder / "exports" / name).read_bytes(), name)
        others = sum(skip.reason in ("series", "episode", "game") for skip in contents.skipped)
        yield (
            name,
            (len(contents.ratings), len(contents.watchlist), others) == expected
            and not contents.doubts,
        )

    with (folder / "sheets" / "expected.csv").open(encoding="utf-8") as file:
        club = {(row["member"], row["title"], float(row["rating"])) for row in csv.DictReader(file)}
    for path in sorted((folder / "sheets").iterdir()):
        try:
            contents = read(path.read_bytes(), path.name)
            yield (
                path.name,
                triples(contents) == club and contents.scale == 10 and not contents.doubts,
            )
        except Refusal as refusal:
            yield path.name, path.stem == "letter-grades" and "letter grades" in str(refusal)

    for path in sorted([*folder.glob("groups/*.csv"), *folder.glob("dated/*.csv")]):
        contents = read(path.read_bytes(), path.name)
        rows = len(path.read_text("utf-8").splitlines()) - 1
        yield path.name, len(contents.ratings) == rows and not contents.doubts


def triples(contents: Contents) -> set[tuple[str, str, float]]:
    members, films = contents.members, contents.films
    return {(members[r.member].name, films[r.film].title, r.score) for r in contents.ratings}


def score(film: int, member: int) -> int:
    return 1 + hash((film, member)) % 10


def long(ratings: int) -> list[Sequence[str | float]]:
    pairs = (divmod(n, MEMBERS) for n in range(ratings))
    rows = ((f"Fan {m}", f"Picture {film}", score(film, m)) for film, m in pairs)
    return [("member", "title", "rating"), *rows]


def wide(ratings: int) -> list[Sequence[str | float]]:
    members, films = range(MEMBERS), range(ratings // MEMBERS)
    rows = ([f"Picture {film}", *(score(film, m) for m in members)] for film in films)
    return [["Film", *(f"Fan {m}" for m in members)], *rows]


def stray_cell() -> bytes:
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Film")
        sheet.write("CQ1048576", "x")
    return data.getvalue()


def zip_bomb() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ratings.csv", bytes(limits.UNPACKED_BYTES + 1))
    return data.getvalue()


def inputs(folder: Path) -> dict[str, Callable[[], bytes]]:
    most, over = limits.RATINGS_A_FILE, limits.RATINGS_A_FILE + MEMBERS
    return {
        "11 ratings, CSV": (folder / "sheets" / "suffix-columns.csv").read_bytes,
        "11 ratings, xlsx": (folder / "sheets" / "banner-and-footer.xlsx").read_bytes,
        "6,836 ratings, Letterboxd": (folder / "exports" / "letterboxd-large.csv").read_bytes,
        "50,000 ratings, long CSV": lambda: csv_text(long(most // 4)).encode(),
        "200,000 ratings, long CSV": lambda: csv_text(long(most)).encode(),
        "200,000 ratings, wide CSV": lambda: csv_text(wide(most)).encode(),
        "200,000 ratings, wide xlsx": lambda: workbook({"Films": wide(most)}),
        "200,020 ratings, long CSV": lambda: csv_text(long(over)).encode(),
        "200,020 ratings, wide CSV": lambda: csv_text(wide(over)).encode(),
        "200,020 ratings, wide xlsx": lambda: workbook({"Films": wide(over)}),
        "200,020 ratings, long xlsx": lambda: workbook({"Films": long(over)}),
        "a stray cell at CQ1048576": stray_cell,
        "a ZIP of over 100 MiB": zip_bomb,
    }


async def measure(data: bytes) -> tuple[float, float, bool]:
    """Seconds to read as the bot does, the event loop's longest wait, and whether it refused."""
    started = perf_counter()
    reading, longest = asyncio.create_task(read_apart(data, "upload", {}, Known())), 0.0
    while not reading.done():
        before = perf_counter()
        await asyncio.sleep(0.002)
        longest = max(longest, perf_counter() - before)
    refused = isinstance(reading.exception(), Refusal)
    if not refused:
        reading.result()
    return perf_counter() - started, longest, refused


def main(folder: Path) -> int:
    results = dict(check(folder))
    wrong = [name for name, right in results.items() if not right]
    print(f"{len(results) - len(wrong)} of {len(results)} files read as expected", *wrong, sep="\n")
    print(
        f"\n| Input | Result | Seconds, median of {RUNS} | Longest stall, ms |\n|---|---|---|---|"
    )
    for name, make in inputs(folder).items():
        data = make()
        seconds, stalls, refused = zip(
            *(asyncio.run(measure(data)) for _ in range(RUNS)), strict=True
        )
        result = "refused" if all(refused) else "read"
        print(f"| {name} | {result} | {median(seconds):.2f} | {1000 * max(stalls):.0f} |")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
