import gzip
import threading
from datetime import UTC, datetime
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from filelock import FileLock

from core.catalog import Catalog, directors, source
from core.catalog.build import build
from core.catalog.imdb import BASICS, CREW, NAMES, RATINGS
from core.domain.errors import Fault
from core.services.downloads import downloaded
from tests.imdb_files import FILMS, Row, build_catalog, imdb_id, write_imdb_files


def update(location, target, progress=None):
    fetch = partial(downloaded, folder=target.parent)
    return build(str(location), target, progress, fetch)


@pytest.fixture
def files(tmp_path):
    write_imdb_files(tmp_path / "files")
    return tmp_path / "files"


@pytest.fixture
def target(tmp_path):
    """A catalogue of one film, alone in its folder."""
    write_imdb_files(tmp_path / "old", [Row(1, "Old", 1950)])
    update(tmp_path / "old", path := tmp_path / "data" / "catalog.db")
    return path


@pytest.fixture
def url(files, monkeypatch):
    """Serves the files, and under /cut/ hangs up halfway through each."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return super().translate_path(path.removeprefix("/cut"))

        def copyfile(self, file, socket):
            data = file.read()
            socket.write(data[: len(data) // 2] if self.path.startswith("/cut") else data)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=files)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def assert_untouched(target):
    assert list(target.parent.iterdir()) == [target]
    assert [entry.title for entry in Catalog(target).complete("")] == ["Old"]


def test_it_keeps_films_that_are_voted_on_or_recent(tmp_path):
    now = datetime.now(UTC).year
    kinds = ["movie", "short", "video", "tvMovie", "tvShort", "tvSpecial", "tvMiniSeries"]
    kept = [Row(n, kind, 1990, kind=kind) for n, kind in enumerate(kinds, 1)]
    kept += [
        Row(10, "Unreleased", now + 1, rating=None),
        Row(11, "New short", now, votes=6, kind="short"),
        Row(13, "Famous series", 1990, votes=5000, kind="tvSeries"),
        Row(12, '"Stray quote', None),
    ]
    dropped = [
        Row(20, "Forgotten", 1990, votes=99),
        Row(21, "Unseen short", now, rating=None, kind="short"),
        Row(22, "Flagged", 1990, adult=True),
        Row(23, "By genre", 1990, "Adult,Drama"),
        Row(24, "Undated", None, rating=None),
        Row(25, "A stray\ttab", 1990),
        Row(26, "Episode", 1990, kind="tvEpisode"),
        Row(27, "Series", 1990, votes=4999, kind="tvSeries"),
        Row(28, "Game", 1990, kind="videoGame"),
    ]
    catalog = Catalog(build_catalog(tmp_path, dropped + kept))
    assert {entry.title for entry in catalog.complete("")} == {film.title for film in kept}
    assert (catalog.entry(10).rating, catalog.entry(11).votes) == (None, 6)


def test_no_row_is_lost_between_blocks(files, target, monkeypatch):
    monkeypatch.setattr(source, "BLOCK_BYTES", 200)
    assert update(files, target) == len(FILMS)


def test_a_download_reports_its_progress(files, url, target):
    seen = {}
    assert update(url, target, lambda name, *done: seen.update({name: done})) == len(FILMS)
    assert seen == {file.name: (file.stat().st_size,) * 2 for file in files.iterdir()}
    assert Catalog(target).source == url


@pytest.mark.parametrize(("path", "message"), [("/cut/", "cut off"), ("/none/", "not found")])
def test_a_failed_download_leaves_the_old_catalogue(url, target, path, message):
    with pytest.raises(Fault, match=message):
        update(url + path, target)
    assert_untouched(target)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-4], "cut off"),
        (lambda data: data[:500] + bytes(50) + data[550:], "damaged"),
        (lambda _: b"<html>Please sign in</html>", "damaged"),
        (lambda _: gzip.compress(b"id,title\n1,Heat\n"), "columns"),
        (lambda _: gzip.compress(BASICS.columns.encode()), "no rated films"),
    ],
)
def test_a_broken_file_leaves_the_old_catalogue(files, target, spoil, message):
    (files / BASICS.name).write_bytes(spoil((files / BASICS.name).read_bytes()))
    with pytest.raises(Fault, match=message):
        update(files, target)
    assert_untouched(target)


def test_a_missing_file_is_named(files, target):
    (files / BASICS.name).unlink()
    with pytest.raises(Fault, match=f"Could not read {BASICS.name}"):
        update(files, target)
    assert_untouched(target)


def test_an_interruption_leaves_the_old_catalogue(files, target):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        update(files, target, interrupt)
    assert_untouched(target)


def test_what_a_killed_run_left_is_cleared_away(files, target):
    for suffix in (".db.part", ".db.lock"):
        target.with_suffix(suffix).write_text("half done")
    assert update(files, target) == len(FILMS)
    assert list(target.parent.iterdir()) == [target]


def test_two_updates_do_not_run_at_once(files, target):
    with FileLock(f"{target}.lock"), pytest.raises(Fault, match="already being updated"):
        update(files, target)


def test_a_target_that_cannot_be_written_is_named(files, target):
    with pytest.raises(Fault, match="Could not write the catalogue"):
        update(files, target / "catalog.db")


def test_a_folder_is_remembered_in_full(files, target, monkeypatch):
    monkeypatch.chdir(files.parent)
    update("files", target)
    assert Catalog(target).source == str(files)


def director_of_heat(target):
    return Catalog(target).entry(imdb_id("Heat")).director


@pytest.mark.parametrize("absent", [[CREW], [NAMES], [CREW, NAMES]])
def test_the_first_two_files_are_enough(files, url, target, absent):
    for file in absent:
        (files / file.name).unlink()
    for location in (files, url):
        assert update(location, target) == len(FILMS)
        assert director_of_heat(target) is None


def test_directors_are_downloaded_once_a_month(files, url, target, monkeypatch):
    def files_read():
        names = set()
        update(url, target, lambda name, *_: names.add(name))
        assert director_of_heat(target) == "Michael Mann"
        return names

    everything = {file.name for file in files.iterdir()}
    assert files_read() == everything
    assert files_read() == files_read() == {RATINGS.name, BASICS.name}
    monkeypatch.setattr(directors, "REFRESH_AFTER", 0)
    assert files_read() == everything


def test_directors_stay_when_their_files_go(files, target):
    update(files, target)
    (files / NAMES.name).unlink()
    update(files, target)
    assert director_of_heat(target) == "Michael Mann"
