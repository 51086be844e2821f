from hypothesis import given
from hypothesis import strategies as st

from core.analysis.shelf import Shelf
from core.domain.records import Film

ids = st.integers(0, 50)
films = st.builds(Film, ids, st.text(), st.none() | ids, st.none() | st.integers(1, 10**8))


@given(st.lists(films, unique_by=lambda film: film.id), ids)
def test_a_shelf_holds_what_a_dictionary_would(films, id):
    shelf, plain = Shelf.of(films), {film.id: film for film in films}
    assert dict(shelf) == plain
    assert shelf.get(id) == plain.get(id)
    assert shelf.imdb_ids.tolist() == [plain[id].imdb_id or 0 for id in sorted(plain)]
