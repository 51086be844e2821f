"""What the catalogue and a server can tell the reader about the names in a sheet."""

from collections.abc import Iterable

from cachetools import LRUCache, cached

from core.catalog import Catalog
from core.domain.titles import title_key
from core.files import Known


def known_to(catalog: Catalog, titles: Iterable[str] = (), names: Iterable[str] = ()) -> Known:
    return Known(_well_known(catalog).union(map(title_key, titles)), list(names))


@cached(LRUCache(1), key=lambda catalog: (id(catalog), catalog.stamp))
def _well_known(catalog: Catalog) -> frozenset[str]:
    """Not every film will do as evidence: some obscure one bears almost any first name."""
    entries = catalog.entries(catalog.well_known().index)
    return frozenset(title_key(entry.title) for entry in entries.values())
