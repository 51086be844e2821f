"""Pieces that several replies share."""

from collections.abc import Sequence

from bot.cards.card import AfterPress, Button, Call, Card, Link
from bot.cards.wording import NO_RATINGS, about
from bot.charts import Cover, Face
from bot.framework.command import call
from core.analysis.snapshot import Snapshot
from core.club import Club
from core.club.finding import Found, is_as_typed
from core.domain.errors import Refusal
from core.domain.facts import genre_bits, imdb_link
from core.domain.records import Film, Member


def film_card(club: Club, film: Film) -> Card:
    """Headed by the film, with what the catalogue knows of it."""
    entry = club.catalog.entry(film.imdb_id) if film.imdb_id else None
    known_as = f"{entry} · " if entry and entry.title != film.title else ""
    link = imdb_link(film.imdb_id) if film.imdb_id else None
    return Card(str(film), footer=known_as + about(entry), link=link)


def poster_of(club: Club, film: Film) -> Cover:
    return Cover(film.title, film.year)


def face_of(club: Club, member: Member) -> Face:
    return Face(member.name)


def score_buttons(
    film: Film, scale: float, then: AfterPress = AfterPress.STAYS
) -> list[Sequence[Button | Link]]:
    """A button for each whole score, or each tenth of a long scale, and one that opens a form."""
    steps = int(scale) if scale <= 10 else 10
    scores = [f"{step * scale / steps:g}" for step in range(1, steps + 1)]
    buttons = [Button(s, call("rate", film=film, rating=f"{s}/{scale:g}"), then) for s in scores]
    return [
        buttons,
        [Button("Exact score…", call("rate", film=film)._replace(asks="rating"), then)],
    ]


def undo_button(change: int) -> Button:
    return Button("Undo", call("undo", change=change), AfterPress.REPLACED, mine=True)


def done(change: int, text: str) -> Card:
    return Card(blocks=[text], buttons=[[undo_button(change)]])


def confirmation(label: str, confirmed: Call) -> list[Button]:
    return [
        Button(label, confirmed, AfterPress.REPLACED, danger=True),
        Button("Cancel", call("cancel"), AfterPress.REPLACED),
    ]


def other_films(found: Found, name: str, **options: object) -> list[Button]:
    """The same question about each other film that the title could mean."""
    return [
        Button(f"No, {film}", call(name, film=film, **options), AfterPress.REPLACED, mine=True)
        for film in found.others
        if not is_as_typed(film)
    ]


async def rated_snapshot(club: Club) -> Snapshot:
    """For replies that make no sense until the group has ratings."""
    snapshot = await club.snapshot()
    if snapshot.ratings("everything").empty:
        raise Refusal(NO_RATINGS)
    return snapshot


def require_catalog(club: Club, purpose: str) -> None:
    if club.catalog.stamp is None:
        raise Refusal(
            f"{purpose} takes the film catalogue, which this bot does not have."
            " Whoever runs it can add one with: matinee catalog update"
        )


def genre_filter(club: Club, genre: str | None) -> int:
    if genre:
        require_catalog(club, "Choosing by genre")
    return genre_bits([genre] if genre else [])
