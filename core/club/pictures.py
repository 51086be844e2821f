"""Which poster, paragraph and face a card shows. None of it waits for the network."""

from pathlib import Path

from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import Actor, Film, Member
from core.services.wikimedia import Article
from core.services.wishes import Wearer


def poster(club: Club, film: Film) -> Path | None:
    """One that has not been fetched yet is asked for."""
    if (imdb_id := _shown_as(club, film)) is None:
        return None
    path = club.clubs.pictures.poster(imdb_id)
    if path is None and club.clubs.pictures.lacks(imdb_id, club.now()):
        club.clubs.wishes.shown_bare(imdb_id)
    return path


def article(club: Club, film: Film) -> Article | None:
    imdb_id = _shown_as(club, film)
    return club.clubs.pictures.article(imdb_id) if imdb_id else None


def face(club: Club, member: Member) -> Path | None:
    return club.clubs.pictures.face(club.server, member.account) if member.account else None


def forget_face(club: Club, account: int) -> None:
    club.clubs.wishes.forget(Wearer(club.server, account))
    club.clubs.pictures.remove_face(club.server, account)


async def set_dropped(club: Club, actor: Actor, film: Film, dropped: bool) -> int:
    """A wrong poster comes from a wrong article, so the paragraph goes and returns with it."""
    if film.imdb_id is None:
        raise Refusal(f"{film} is not linked to the catalogue, so it has no poster.")
    label = f"{'Dropping' if dropped else 'Bringing back'} the poster of {film}"
    async with club.change(actor, label, managerial=True) as store:
        posters = store.dropped_posters
        if not await (posters.add if dropped else posters.remove)(film.imdb_id):
            raise Refusal(f"The poster of {film} is {'dropped' if dropped else 'back'} already.")
    return store.change


def is_dropped(club: Club, film: Film) -> bool:
    return film.imdb_id in club.dropped_posters


def _shown_as(club: Club, film: Film) -> int | None:
    """The film's IMDb id, if what Wikipedia has under it may be shown."""
    return film.imdb_id if club.clubs.wikimedia and not is_dropped(club, film) else None
