"""Remembering how a file was read, for when it comes again with another month's ratings."""

from core.domain.records import NEW
from core.domain.titles import name_key, title_key
from core.files.contents import Contents
from core.store.corrections import CorrectedFile
from core.store.store import Store

_TITLES = 20  # that a file is known by
_STILL_THERE = 0.8
_FILES_KEPT = 3  # for the club, and for each member: every one may cost an upload another reading


def is_same_file(earlier: CorrectedFile, contents: Contents) -> bool:
    found = {title_key(film.title) for film in contents.films}.intersection(earlier.titles)
    return earlier.kind == contents.kind and len(found) >= _STILL_THERE * len(earlier.titles)


async def remember(store: Store, account: int, contents: Contents) -> None:
    """Call this within the import's change, once its members are stored."""
    if not contents.reading:
        return
    owner = account if contents.personal else None
    earlier = [file for file in await store.corrections.files(owner) if file.account == owner]
    await store.corrections.remove([file for file in earlier if is_same_file(file, contents)])
    if choices := contents.reading.choices:
        others = [file for file in earlier if not is_same_file(file, contents)]
        await store.corrections.remove(others[_FILES_KEPT - 1 :])
        titles = list(dict.fromkeys(title_key(film.title) for film in contents.films[:_TITLES]))
        members = await store.members.by_sheet_name()
        await store.corrections.add(
            CorrectedFile(NEW, owner, contents.kind, titles, choices),
            {what: _named_in(what, members) for what in choices},
        )


def _named_in(what: str, members: dict[str, int]) -> int | None:
    subject = name_key(what.partition(":")[2])
    return members.get(max((key for key in members if key in subject), key=len, default=""))
