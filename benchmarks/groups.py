"""Real groups' ratings as plain tables, for the benchmarks of guesses and lists."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from core.analysis.recommending import Pool
from core.catalog import Catalog
from core.catalog.build import build
from core.domain.facts import COLUMNS
from core.domain.titles import Named

NO_FACTS = pd.DataFrame(columns=COLUMNS, dtype=float)


class Group(NamedTuple):
    ratings: pd.DataFrame
    facts: pd.DataFrame
    links: dict[int, int | None]  # each film's IMDb id

    def without_facts(self) -> "Group":
        return self._replace(facts=NO_FACTS)

    def folds(self, split: str) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        for _, test in self.ratings.groupby(split):
            yield self.ratings.drop(test.index), test

    def pool(self, ratings: pd.DataFrame, well_known: pd.DataFrame) -> Pool:
        """That of a server which holds just these ratings, in the catalogue's last year."""
        links = {film: self.links[film] for film in ratings["film"].unique().tolist()}
        return Pool(ratings, self.facts, links, well_known, int(well_known["year"].max()))


class Data(NamedTuple):
    groups: dict[str, Group]
    dated: Group  # a further club, which records its pickers
    movielens: Group
    well_known: pd.DataFrame


def read_data(data: Path) -> Data:
    with TemporaryDirectory() as folder:
        build(str(data / "imdb"), Path(folder, "catalog.db"))
        catalog = Catalog(Path(folder, "catalog.db"))
        return Data(
            {path.stem: _read_group(path, catalog) for path in sorted(data.glob("groups/*.csv"))},
            _read_group(data / "dated/bad-movies.csv", catalog),
            _read_movielens(data / "movielens", catalog),
            catalog.well_known(),
        )


def by_group(
    groups: dict[str, Group], measure: Callable[[Group], dict[str, float]]
) -> pd.DataFrame:
    table = pd.DataFrame({name: measure(group) for name, group in groups.items()})
    return table.assign(mean=table.mean(axis=1))


def show(heading: str, table: pd.DataFrame, decimals: int = 1) -> pd.DataFrame:
    text = table.to_string(na_rep="", float_format=lambda figure: f"{figure:.{decimals}f}")
    print(f"\n{heading}\n{text}", flush=True)
    return table


def _read_group(path: Path, catalog: Catalog) -> Group:
    rows = pd.read_csv(path, keep_default_na=False, dtype={"title": str, "year": str})
    film, names = pd.factorize(pd.Series(list(zip(rows["title"], rows["year"], strict=True))))
    entries = catalog.link([Named(title, int(year) if year else None) for title, year in names])
    if "picker" in rows:
        rows["picked"] = rows["picker"] == rows["member"]
    member, share = pd.factorize(rows["member"])[0], rows["rating"] / rows["scale"]
    links = {film: entry.imdb_id if entry else None for film, entry in enumerate(entries)}
    return _group(rows.assign(member=member, film=film, share=share), links, catalog)


def _read_movielens(folder: Path, catalog: Catalog) -> Group:
    rows = pd.read_csv(folder / "ratings.csv")
    rows = rows.assign(member=rows["userId"], film=rows["movieId"], share=rows["rating"] / 5)
    links = pd.read_csv(folder / "links.csv", index_col="movieId")["imdbId"]
    return _group(rows, links.to_dict(), catalog)


def _group(ratings: pd.DataFrame, links: dict[int, int | None], catalog: Catalog) -> Group:
    linked = {film: imdb_id for film, imdb_id in links.items() if imdb_id}
    return Group(ratings, catalog.facts(list(linked.values()), list(linked)), links)
