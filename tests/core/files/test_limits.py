"""Files that are too big or broken, and the process that reads them."""

import io
import os
import subprocess
import sys
import time
import zipfile

import pytest
from xlsxwriter import Workbook

from core.domain import limits
from core.domain.errors import Refusal
from core.files import Known, isolation, read, read_apart
from tests.core.files.samples import CLUB, DATA, GRID, scores

pytestmark = pytest.mark.child_process

ROWS = [line.split(",") for line in GRID.splitlines()]


def zipped(files: dict[str, bytes | str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(far_corner: str) -> bytes:
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(ROWS):
            sheet.write_row(at, 0, row)
        sheet.write("CQ1048576", far_corner, book.add_format({"bold": True}))
    return data.getvalue()


def ods(last_row: str) -> bytes:
    def cell(text: str) -> str:
        paragraph = f"<text:p>{text}</text:p>"
        return f'<table:table-cell office:value-type="string">{paragraph}</table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    gap = '<table:table-cell table:number-columns-repeated="94"/>'
    rows += f'<table:table-row table:number-rows-repeated="1048000">{gap}</table:table-row>'
    rows += f"<table:table-row>{gap}{cell(last_row) if last_row else ''}</table:table-row>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Films">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


@pytest.mark.parametrize("book", [xlsx, ods])
def test_empty_formatted_rows_are_ignored(book):
    assert scores(read(book(""), "club")) == CLUB


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_stray_cell_is_refused(book):
    with pytest.raises(Refusal, match="stray cell"):
        read(book("x"), "club")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (limits.FILE_BYTES + 1), "10 MiB"),
        (lambda: zipped({"ratings.csv": bytes(limits.UNPACKED_BYTES + 1)}), "100 MiB"),
        (lambda: b"member,title,rating\n" + b"Ada,Alien,4\n" * 200_001, "200,000 ratings"),
        (lambda: b"Film,Ada,Bo,Cy\n" + b"Alien,4,5,5\n" * 70_000, "200,000 ratings"),
        (lambda: xlsx("")[:2000], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not an xlsx"),
        (lambda: zipped({"poster.png": ""}), "no CSV"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a spreadsheet"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read(make(), "upload")


def test_a_zipped_sheet_is_read():
    assert (
        scores(read(zipped({"club/scores.csv": GRID, "club/._scores.csv": "\0"}), "a.zip")) == CLUB
    )


async def test_reading_apart_gives_the_same_contents_and_refusals():
    data = (DATA / "sheets" / "zero-means-unrated.csv").read_bytes()
    choices = {"zeros": "scores"}
    assert await read_apart(data, "club.csv", choices, Known()) == read(data, "club.csv", choices)
    with pytest.raises(Refusal, match="empty"):
        await read_apart(b"", "club.csv", {}, Known())


async def test_the_child_does_not_import_from_the_current_directory(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert scores(await read_apart(GRID.encode(), "club.csv", {}, Known())) == CLUB


def test_the_child_is_not_given_the_token(monkeypatch):
    monkeypatch.setenv("MATINEE_TOKEN", "made-up")
    assert isolation.call(os.getenv, "MATINEE_TOKEN") is None
    assert os.environ["MATINEE_TOKEN"] == "made-up"


def test_the_child_is_a_new_process_and_no_copy_of_the_bot():
    """A copy would hold the token, and pass the signal that ends it on to the bot's event loop."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 7)
    try:
        assert isolation.call(sys.getrecursionlimit) == 1000
    finally:
        sys.setrecursionlimit(limit)


def test_the_child_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS", 0.1)
    with pytest.raises(Refusal, match="took more than"):
        isolation.call(time.sleep, 30)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_child_has_a_memory_limit():
    with pytest.raises(Refusal, match="too much memory"):
        isolation.call(bytearray, 2 * isolation.MEMORY_BYTES)


def test_reading_needs_no_heavy_library():
    script = f"import sys, core.files as f; f.read({GRID!r}.encode(), ''); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=DATA.parents[1])
    assert {"numpy", "pandas", "xlsxwriter"}.isdisjoint(loaded.split())
