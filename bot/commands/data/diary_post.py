"""The post that tells a server what a member has logged on Letterboxd."""

from bot.cards.card import (
    Button,
    Card,
    Divider,
    Entries,
    Entry,
    Link,
    Menu,
    Page,
    Quote,
    Small,
    Strong,
    Text,
)
from bot.cards.layout import shorten
from bot.cards.wording import Figures, count, day
from bot.commands.parts import film_card, poster_of
from bot.framework.command import call
from core.club import Club
from core.club.diary_posts import SHOWN, DiaryPost, Logged
from core.domain.facts import imdb_link
from core.services.letterboxd import profile_link

_LONGEST_REVIEW, _LONGEST_IN_A_BURST = 500, 80  # /film has the whole of it
_RECENT_DAYS = 2


def diary_card(club: Club, post: DiaryPost) -> Card:
    card = _one(club, post) if len(post.logged) == 1 else _burst(club, post)
    card.links = [*card.links[:1], Link(f"{post.name} on Letterboxd", profile_link(post.name))]
    return card


def _one(club: Club, post: DiaryPost) -> Card:
    [logged] = post.logged
    card, viewing = film_card(club, logged.film), logged.viewing
    verb = "rewatched" if logged.rewatch else "watched"
    card.blocks = [
        Strong(f"{post.member} {verb if viewing.watched_on else 'reviewed'} it"),
        _score(club, logged),
        _remarks(club, logged),
    ]
    if viewing.review:
        # Under a rule, it has the card's whole width.
        review = shorten(viewing.review, _LONGEST_REVIEW)
        card.blocks += [Divider(), Quote(review, spoiler=viewing.spoiler)]
    card.buttons = [[Button("Rate it too", call("ask score", film=logged.film))]]
    return card


def _burst(club: Club, post: DiaryPost) -> Card:
    page = Page(0, SHOWN, len(post.logged))
    films = dict.fromkeys(logged.film for logged in post.logged)
    choices = [Button(str(film), call("ask score", film=film)) for film in films]
    return Card(
        f"{post.member} logged {count(len(post.logged), 'film')}",
        [Entries([_entry(club, logged) for logged in post.logged[page.rows]], page=page)],
        menus=[Menu("Rate one too", choices)],
    )


def _entry(club: Club, logged: Logged) -> Entry:
    film, viewing = logged.film, logged.viewing
    lines: list[Text] = [_score(club, logged) or "Not rated", _remarks(club, logged)]
    if viewing.spoiler:
        lines.append(Small("Its review has spoilers. /film has it."))
    elif viewing.review:
        lines.append(Quote(shorten(" ".join(viewing.review.split()), _LONGEST_IN_A_BURST)))
    link = imdb_link(film.imdb_id) if film.imdb_id else None
    return Entry(str(film), lines, poster_of(club, film), link=link)


def _score(club: Club, logged: Logged) -> str:
    score = logged.viewing.given
    return Figures(club.scale).starred(score.share) if score else ""


def _remarks(club: Club, logged: Logged) -> Small:
    remarks, watched_on = [], logged.viewing.watched_on
    if logged.guess is not None and logged.viewing.given:
        remarks.append(f"I'd have guessed {Figures(club.scale).rough(logged.guess)}.")
    if watched_on and (club.today() - watched_on).days > _RECENT_DAYS:
        remarks.append(f"Seen on {day(watched_on)}.")
    return Small(" ".join(remarks))
