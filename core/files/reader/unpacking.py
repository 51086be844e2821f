"""The tabs of a file: one for text, and any number for a workbook or an archive."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from core.domain import limits
from core.domain.errors import Refusal
from core.files.contents import Skip
from core.files.reader.delimited import text_rows
from core.files.reader.tables import Tab
from core.files.reader.workbooks import check_extent, workbook_tabs

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_FILES = 50
_LETTERBOXD = ("ratings", "watched", "diary", "reviews", "watchlist")


def is_packed(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def unpack(data: bytes, name: str) -> tuple[list[Tab], list[Skip]]:
    """The tabs, and the files of an archive that were left unread. The name decides nothing."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"That file is over the limit of {limits.FILE_BYTES >> 20} MiB.")
    if not is_packed(data):
        return [Tab("", text_rows(data), name)], []
    if data.startswith(_XLS):
        return workbook_tabs(data, name), []
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(file.file_size for file in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"That file unpacks to more than {limits.UNPACKED_BYTES >> 20} MiB.")
            if {"[Content_Types].xml", "content.xml"}.isdisjoint(archive.namelist()):
                return _archived_tabs(archive)
            check_extent(archive)
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise Refusal("That file is damaged, cut short or locked with a password.") from error
    return workbook_tabs(data, name), []


def _archived_tabs(archive: ZipFile) -> tuple[list[Tab], list[Skip]]:
    files = {
        PurePosixPath(file.filename): file
        for file in archive.infolist()
        if not file.is_dir() and not PurePosixPath(file.filename).name.startswith(".")
    }
    texts = [path for path in files if path.suffix.lower() in (".csv", ".tsv")]
    if not texts:
        raise Refusal("That ZIP has no CSV file in it. Unpack it and send the sheet itself.")
    # Letterboxd keeps deleted entries, likes and lists in folders, under the same names.
    depth = min(len(path.parts) for path in texts)
    wanted = [path for path in texts if len(path.parts) == depth]
    by_name = {path.stem.lower(): path for path in wanted}
    if by_name.keys() & {"ratings", "diary", "watched"}:
        wanted = [by_name[name] for name in _LETTERBOXD if name in by_name]
    if len(wanted) > _MOST_FILES:
        raise Refusal(f"That ZIP has more than {_MOST_FILES} tables in it.")
    tabs = [
        Tab(path.stem if len(wanted) > 1 else "", text_rows(archive.read(files[path])), path.stem)
        for path in wanted
    ]
    return tabs, [Skip(str(path), "file not needed") for path in files if path not in wanted]
