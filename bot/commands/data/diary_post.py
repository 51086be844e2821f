"""The post that tells a server what a member has logged on Letterboxd."""

from bot.cards.card import Button, Card, Entries, Entry, Line, Link, Menu, Page, Quote, Strong, Text
from bot.cards.layout import shorten
from bot.cards.wording import Figures, count, day, dotted
from bot.commands.parts import film_card, poster_of
from bot.framework.command import call
from core.club import Club
from core.club.diary_posts import DiaryPost, Logged
from core.domain.facts import imdb_link
from core.services.letterboxd import profile_link

_SHOWN_OF_A_BURST = 4
_LONGEST_REVIEW, _LONGEST_IN_A_BURST = 600, 160  # /film has the whole of it
_RECENT_DAYS = 2


def diary_card(club: Club, post: DiaryPost) -> Card:
    card = _one(club, post) if len(post.logged) == 1 else _burst(club, post)
    card.links = [*card.links[:1], Link(f"{post.name} on Letterboxd", profile_link(post.name))]
    return card


def _one(club: Club, post: DiaryPost) -> Card:
    [logged] = post.logged
    card = film_card(club, logged.film)
    verb = "rewatched" if logged.rewatch else "watched"
    headline = f"{post.member} {verb if logged.viewing.watched_on else 'reviewed'} it"
    card.blocks = [
        Line(Strong(headline), f" {_score(club, logged)}"),
        _remarks(club, logged),
        *_review(logged, _LONGEST_REVIEW),
    ]
    card.buttons = [[Button("Rate it too", call("ask score", film=logged.film))]]
    return card


def _burst(club: Club, post: DiaryPost) -> Card:
    page = Page(0, _SHOWN_OF_A_BURST, len(post.logged))
    entries = [
        Entry(
            str(logged.film),
            [
                dotted(_score(club, logged), _remarks(club, logged)),
                *_review(logged, _LONGEST_IN_A_BURST),
            ],
            poster_of(club, logged.film),
            link=imdb_link(logged.film.imdb_id) if logged.film.imdb_id else None,
        )
        for logged in post.logged[page.rows]
    ]
    films = dict.fromkeys(logged.film for logged in post.logged)
    choices = [Button(str(film), call("ask score", film=film)) for film in films]
    return Card(
        f"{post.member} logged {count(len(post.logged), 'film')}",
        [Entries(entries, page=page)],
        menus=[Menu("Rate one too", choices)],
    )


def _score(club: Club, logged: Logged) -> str:
    score = logged.viewing.given
    return Figures(club.scale).starred(score.share) if score else ""


def _remarks(club: Club, logged: Logged) -> str:
    remarks, watched_on = [], logged.viewing.watched_on
    if logged.guess is not None and logged.viewing.given:
        remarks.append(f"I'd have guessed {Figures(club.scale).rough(logged.guess)}.")
    if watched_on and (club.today() - watched_on).days > _RECENT_DAYS:
        remarks.append(f"Seen on {day(watched_on)}.")
    return " ".join(remarks)


def _review(logged: Logged, longest: int) -> list[Text]:
    viewing = logged.viewing
    return (
        [Quote(shorten(viewing.review, longest), spoiler=viewing.spoiler)] if viewing.review else []
    )
