"""Pieces that several replies share."""

import re
import textwrap
from collections.abc import Sequence

from bot.cards.card import AfterPress, Block, Button, Call, Card, Line, Link, Menu, Small
from bot.cards.wording import NO_RATINGS
from bot.charts import Cover, Face
from bot.framework.command import as_text, call
from core.analysis.snapshot import Snapshot
from core.club import Club, pictures
from core.club.finding import Found, is_as_typed
from core.domain.errors import Refusal
from core.domain.facts import Entry, Kind, genre_bits, genre_names, imdb_link, letterboxd_link
from core.domain.records import Film, Member
from core.domain.titles import title_key

_LONGEST_SYNOPSIS = 320
_SENTENCES = re.compile(r".{80,}[a-z]{3}\.(?= [A-Z])")  # not up to "Dr." or an initial


def film_card(club: Club, film: Film) -> Card:
    """Headed by the film: its poster, and what the catalogue knows of it."""
    card = Card(str(film), thumbnail=poster_of(club, film))
    if film.imdb_id is None:
        return card
    card.link, imdb = imdb_link(film.imdb_id), "IMDb"
    if entry := club.catalog.entry(film.imdb_id):
        card.subtitle = credits_of(entry, film.title)
        imdb = f"IMDb {entry.rating:.1f}" if entry.rating else imdb
    card.links = [Link(imdb, card.link)]
    if entry is None or entry.kind is Kind.FILM:  # Letterboxd has next to no series
        card.links = [*card.links, Link("Letterboxd", letterboxd_link(film.imdb_id))]
    return card


def credits_of(entry: Entry, called: str) -> str:
    """Danny Boyle · Horror · 115 min, after the catalogue's title if the club has another."""
    parts = [
        entry.title if title_key(entry.title) != title_key(called) else "",
        entry.kind.label.capitalize() if entry.kind is not Kind.FILM else "",
        entry.director,
        ", ".join(genre_names(entry.genres)),
        f"{entry.minutes} min" if entry.minutes else "",
    ]
    return " · ".join(filter(None, parts))


def synopsis(club: Club, film: Film) -> list[Block]:
    """Wikipedia's opening lines, if they have been fetched, with the link that its licence asks."""
    article = pictures.article(club, film)
    if article is None or not article.paragraph:
        return []
    paragraph = textwrap.shorten(article.paragraph, _LONGEST_SYNOPSIS, placeholder=" …")
    if paragraph.endswith("…") and (sentences := _SENTENCES.match(paragraph)):
        paragraph = sentences[0]
    return [Small(Line(f"{paragraph} ", Link("Wikipedia, CC BY-SA", article.link)))]


def poster_of(club: Club, film: Film) -> Cover:
    return Cover(film.title, film.year, pictures.poster(club, film))


def face_of(club: Club, member: Member) -> Face:
    return Face(member.name, pictures.face(club, member))


def score_buttons(
    film: Film, scale: float, then: AfterPress = AfterPress.STAYS
) -> list[Sequence[Button | Link]]:
    """A row of scores for /rate, and a button that opens a form."""
    rate = call("rate", film=film)
    return [score_row(rate, scale, then), [Button("Exact score…", rate.asking("rating"), then)]]


def score_row(scoring: Call, scale: float, then: AfterPress) -> list[Button]:
    """A button for each whole score, or each tenth of a long scale, as the call's `rating`."""
    steps = int(scale) if scale <= 10 else 10
    scores = [f"{step * scale / steps:g}" for step in range(1, steps + 1)]
    return [Button(s, scoring.adding({"rating": f"{s}/{scale:g}"}), then) for s in scores]


def undo_button(change: int) -> Button:
    return Button("Undo", call("undo", change=change), AfterPress.REPLACED, mine=True)


def done(change: int, text: str) -> Card:
    return Card(blocks=[text], buttons=[[undo_button(change)]])


def confirmation(label: str, confirmed: Call, otherwise: str = "Cancel") -> list[Button]:
    return [
        Button(label, confirmed, AfterPress.REPLACED, danger=True),
        Button(otherwise, call("cancel"), AfterPress.REPLACED),
    ]


def wrong_film_menu(found: Found, again: Call, *, or_new: bool = False) -> Menu:
    """One control that makes a call again, for any other film that the title could mean."""
    choices = [
        Button(label, again.adding({"film": as_text(film)}), AfterPress.REPLACED, mine=True)
        for film, label in found.others.items()
        if or_new or not is_as_typed(film)
    ]
    return Menu("Wrong film?", choices)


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
