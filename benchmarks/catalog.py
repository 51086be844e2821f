"""Measure the catalogue: python -m benchmarks.catalog DATA_FOLDER

Accuracy is measured on the real slice in DATA_FOLDER/imdb. Speed and memory are measured on
generated files of the real size, which hold that slice among millions of invented rows.
"""

import argparse
import csv
import gzip
import random
import resource
import statistics
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import psutil

from core.catalog import Catalog
from core.catalog.build import build
from core.catalog.imdb import BASICS, CREW, NAMES, RATINGS
from core.domain.titles import Named, imdb_tag

T = TypeVar("T")

ROWS, PEOPLE, DIRECTORS = 13_000_000, 15_500_000, 900_000
# Each kind's share of the invented rows, and the chance that one has a rating.
KINDS = {
    "tvEpisode": (0.78, 0.09),
    "short": (0.09, 0.16),
    "movie": (0.05, 0.33),
    "video": (0.027, 0.18),
    "tvSeries": (0.025, 0.37),
    "tvMovie": (0.013, 0.36),
    "tvMiniSeries": (0.005, 0.35),
    "tvSpecial": (0.005, 0.24),
    "videoGame": (0.005, 0.4),
}


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rated_films(group: Path) -> Counter[Named]:
    return Counter(Named(row["title"], int(row["year"] or 0) or None) for row in read(group))


def is_held_out(title: str) -> bool:
    """The half of the large lists that is not looked at when the matching is tuned."""
    return zlib.crc32(title.encode()) % 2 == 1


def report_groups(catalog: Catalog, data: Path) -> None:
    print("Ratings left without a film, whether or not the slice holds it")
    for group in sorted((data / "groups").glob("*.csv")):
        ratings = rated_films(group)
        links = zip(ratings.values(), catalog.link(list(ratings)), strict=True)
        missed, total = sum(count for count, entry in links if not entry), ratings.total()
        print(f"  {group.stem:14}{missed:6,} of {total:6,} {missed / total:7.2%}")


def report_movielens(catalog: Catalog, data: Path) -> None:
    """MovieLens gives each title's IMDb id, so these links need no checking."""
    ids = {row["movieId"]: int(row["imdbId"]) for row in read(data / "movielens/links.csv")}
    movies = [row for row in read(data / "movielens/movies.csv") if is_held_out(row["title"])]
    links = catalog.link([Named(row["title"]) for row in movies])
    pairs = [(ids[row["movieId"]], entry) for row, entry in zip(movies, links, strict=True)]
    held = [entry for truth, entry in pairs if catalog.entry(truth)]
    right = [entry.imdb_id == truth for truth, entry in pairs if entry]
    print(f"MovieLens: {held.count(None)} of {len(held):,} titles that the slice holds unlinked;")
    print(f"  {right.count(False)} of {len(right):,} links differ from its own")


def print_samples(catalog: Catalog, data: Path, size: int) -> None:
    """Links to check for being wrong, and misses to look for in the slice."""
    groups = [rated_films(data / "groups" / f"{name}.csv") for name in ("diarists", "importers")]
    films = [film for film in groups[0] + groups[1] if is_held_out(film.title)]
    links = dict(zip(films, catalog.link(films), strict=True))
    for film in random.Random(1).sample([film for film in films if links[film]], size):
        print("link", film, links[film], sep="\t")
    missed = [film for film in groups[1].elements() if film in links and not links[film]]
    for film in random.Random(1).sample(missed, size // 4):
        print("miss", film, sep="\t")


def unpacked(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes())


def generate_titles(real: Path, folder: Path) -> None:
    """The real slice, and then invented rows whose titles mix the slice's words."""
    basics, ratings = unpacked(real / BASICS.name), unpacked(real / RATINGS.name)
    rows = [line.split("\t") for line in basics.decode().split("\n")[1:-1]]
    vocabulary = [word for row in rows for word in row[2].split()]
    rng, this_year = random.Random(0), datetime.now(UTC).year
    kinds = rng.choices(list(KINDS), [share for share, _ in KINDS.values()], k=100_003)
    with (
        gzip.open(folder / BASICS.name, "wb", 4) as titles,
        gzip.open(folder / RATINGS.name, "wb", 4) as votes,
    ):
        titles.write(basics)
        votes.write(ratings)
        for start in range(len(rows), ROWS, 50_000):
            title_lines, vote_lines = [], []
            for number in range(start, min(start + 50_000, ROWS)):
                tag, kind = imdb_tag(50_000_000 + number), kinds[number % len(kinds)]
                if kind == "tvEpisode" and number % 5 < 3:
                    title = f"Episode #1.{number % 200}"
                else:
                    title = " ".join(rng.choices(vocabulary, k=2 + number % 3))
                original = title if number % 7 else " ".join(rng.choices(vocabulary, k=3))
                year = this_year - min(int(rng.expovariate(1 / 22)), 125)
                tail = "\t".join(rng.choice(rows)[6:])
                title_lines.append(f"{tag}\t{kind}\t{title}\t{original}\t0\t{year}\t{tail}\n")
                if rng.random() < KINDS[kind][1]:
                    count = min(int(12 * rng.paretovariate(0.9)), 20_000)
                    vote_lines.append(f"{tag}\t{rng.uniform(1, 10):.1f}\t{count}\n")
            titles.write("".join(title_lines).encode())
            votes.write("".join(vote_lines).encode())


def generate_directors(real: Path, folder: Path) -> None:
    """The real slice, a crew for each invented title, and people named from the slice's names."""
    rng, people = random.Random(0), unpacked(real / NAMES.name)
    names = [line.split("\t")[1].split() for line in people.decode().split("\n")[1:-1]]

    def person() -> str:
        return f"nm{10_000_000 + rng.randrange(DIRECTORS)}"

    with gzip.open(folder / CREW.name, "wt", 4, encoding="utf-8") as crew:
        crew.write(unpacked(real / CREW.name).decode())
        for number in range(ROWS):
            directors = person() if number % 10 else f"{person()},{person()}"
            crew.write(f"{imdb_tag(50_000_000 + number)}\t{directors}\t\\N\n")
    with gzip.open(folder / NAMES.name, "wt", 4, encoding="utf-8") as file:
        file.write(people.decode())
        for number in range(PEOPLE):
            name = f"{rng.choice(names)[0]} {rng.choice(names)[-1]}"
            known_for = f"{imdb_tag(rng.randrange(ROWS))},{imdb_tag(rng.randrange(ROWS))}"
            file.write(f"nm{10_000_000 + number}\t{name}\t\\N\t\\N\tactor,writer\t{known_for}\n")


@contextmanager
def timed(label: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{label}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of CPU)")


def report_build(folder: Path, target: Path) -> None:
    packed = sum((folder / file.name).stat().st_size for file in (BASICS, RATINGS, CREW, NAMES))
    with timed(f"Build from {packed / 1e6:.0f} MB"):
        films = build(str(folder), target)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"  {films:,} films, {target.stat().st_size / 1e6:.0f} MB on disk, peak {peak:.0f} MB")


def report_latency(label: str, call: Callable[[T], object], arguments: Iterable[T]) -> None:
    times = []
    for argument in arguments:
        start = time.perf_counter()
        call(argument)
        times.append(1000 * (time.perf_counter() - start))
    middle, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{label}: median {middle:.1f} ms, p95 {p95:.1f}, worst {max(times):.1f} of {len(times)}")


def report_speed(path: Path, data: Path) -> None:
    films, rng = list(rated_films(data / "groups/importers.csv")), random.Random(0)
    catalog, process = Catalog(path), psutil.Process()
    before = process.memory_info().rss
    with timed(f"Link {len(films):,} films"):
        links = catalog.link(films)
    titles = [film.title for film in rng.sample(films, 200)]
    typing = (title[:end] for title in titles for end in range(1, len(title) + 1))
    report_latency("Autocomplete, every keystroke", catalog.complete, typing)
    report_latency("Autocomplete, first letter", catalog.complete, "abcdefghijklmnopqrstuvwxyz")
    report_latency("Match, as titled", catalog.match, titles)
    report_latency("Match, a letter dropped", catalog.match, (t[:3] + t[4:] for t in titles))
    unlinked = [str(film) for film, entry in zip(films, links, strict=True) if not entry]
    report_latency("Match, no sure film", catalog.match, unlinked)
    print(f"Memory grew by {(process.memory_info().rss - before) / 2**20:.0f} MB")
    ids = [entry.imdb_id if entry else 0 for entry in links]
    for size in (1000, len(ids)):
        batches = [rng.sample(ids, size) for _ in range(20)]
        report_latency(f"Facts of {size:,} films", lambda ids: catalog.facts(ids, ids), batches)
    with timed("The well-known films, first call"):
        print(f"{len(catalog.well_known()):,} well-known films")
    report_latency("Autocomplete a director", catalog.complete_director, ["", *"abcdefghijklm"])


def apart(job: Callable[[Path, Path], None], first: Path, second: Path) -> None:
    """Run a job in a fresh process, so that its memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(job, first, second).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--samples", type=int, metavar="N", help="only print N links to check")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="reuse the generated files")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path, folder = Path(scratch, "catalog.db"), options.keep or Path(scratch)
        if not options.samples:
            if not (folder / NAMES.name).exists():
                folder.mkdir(parents=True, exist_ok=True)
                apart(generate_titles, options.data / "imdb", folder)
                apart(generate_directors, options.data / "imdb", folder)
            apart(report_build, folder, path)
            apart(report_speed, path, options.data)
        build(str(options.data / "imdb"), path)
        if options.samples:
            print_samples(Catalog(path), options.data, options.samples)
        else:
            report_groups(Catalog(path), options.data)
            report_movielens(Catalog(path), options.data)


if __name__ == "__main__":
    main()
