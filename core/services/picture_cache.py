"""Posters, paragraphs and avatars on disk. Any of it may be deleted at any moment.

films/1375666.json         what Wikipedia had, and when it was asked
films/1375666.jpg          the poster
faces/SERVER/ACCOUNT.jpg   an avatar, which can differ from server to server
"""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from core.services.wikimedia import Article, Finding

MAX_BYTES = 200 * 2**20  # about 4,000 films

_BLOCK = 4096  # the least that a file takes on disk
_ASK_AGAIN_SECONDS = 14 * 24 * 3600  # about a film that had no poster: a new one soon gains it


class _Record(BaseModel):
    asked_at: float
    article: Article | None
    has_poster: bool


class PictureCache:
    """Reading never touches the network. A path that it gives may be gone when it is opened."""

    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self._folder, self._max_bytes = folder, max_bytes

    def poster(self, imdb_id: int) -> Path | None:
        return _if_there(self._film(imdb_id, "jpg"))

    def article(self, imdb_id: int) -> Article | None:
        record = self._record(imdb_id)
        return record.article if record else None

    def lacks(self, imdb_id: int, now: float) -> bool:
        """Whether Wikimedia is worth asking about this film."""
        record = self._record(imdb_id)
        if record is None:
            return True
        if record.has_poster:
            return self.poster(imdb_id) is None
        return abs(now - record.asked_at) > _ASK_AGAIN_SECONDS

    def keep_film(self, imdb_id: int, finding: Finding, now: float) -> None:
        if finding.poster:
            _write(self._film(imdb_id, "jpg"), finding.poster)
        record = _Record(asked_at=now, article=finding.article, has_poster=bool(finding.poster))
        _write(self._film(imdb_id, "json"), record.model_dump_json().encode())

    def face(self, server: int, account: int) -> Path | None:
        return _if_there(self._face(server, account))

    def keep_face(self, server: int, account: int, picture: bytes) -> None:
        _write(self._face(server, account), picture)

    def remove_face(self, server: int, account: int) -> None:
        self._face(server, account).unlink(missing_ok=True)

    def faces(self) -> list[tuple[int, int]]:
        """The server and account of each."""
        files = self._folder.glob("faces/*/*.jpg")
        names = ((file.parent.name, file.stem) for file in files)
        return [(int(server), int(id)) for server, id in names if (server + id).isdecimal()]

    def trim(self) -> float:
        """Delete the oldest files until the rest fit. Returns how full the cache is, 0 to 1."""
        files = []
        for path in self._folder.rglob("*.*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                files.append((status.st_mtime, max(status.st_size, _BLOCK), path))
        total = sum(size for _, size, _ in files)
        for _, size, path in sorted(files):
            if total <= self._max_bytes:
                break
            path.unlink(missing_ok=True)
            total -= size
        return total / self._max_bytes

    def _film(self, imdb_id: int, extension: str) -> Path:
        return self._folder / "films" / f"{imdb_id}.{extension}"

    def _face(self, server: int, account: int) -> Path:
        return self._folder / "faces" / str(server) / f"{account}.jpg"

    def _record(self, imdb_id: int) -> _Record | None:
        try:
            return _Record.model_validate_json(self._film(imdb_id, "json").read_bytes())
        except (OSError, ValidationError):
            return None


def _if_there(path: Path) -> Path | None:
    return path if path.is_file() else None


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, since a reply may be reading it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except FileNotFoundError:
        pass  # the cache has just been emptied
    finally:
        partial.unlink(missing_ok=True)
