"""A member's own ballot in the vote on a night's film."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Checklist, Small, Strong, Tick
from bot.cards.wording import dotted
from bot.commands.nights.controls import way_back
from bot.commands.parts import credits_of
from bot.framework.command import Caller, Option, call, command
from core.club import Club
from core.club.planning import voting
from core.club.planning.voting import BallotLine
from core.domain.records import Film


@command("ballot", private=True)
async def ballot(club: Club, caller: Caller, night: int) -> Card:
    lines = await voting.ballot(club, caller, night)
    ticked = [str(line.film) for line in lines if line.ticked]
    card = Card("Which would you watch?")
    if ticked:
        card.blocks = [Strong("Your vote is in"), "\n".join(f"✓ {film}" for film in ticked)]
    else:
        card.blocks = ["Tick as many as you like." if lines else "There is no film to vote on yet."]
    card.blocks.append(Small("The most ticks win. A tie goes to my best guess for those coming."))
    submit = Button(
        "Tick all that you would watch",
        call("vote", night=night).asking("films"),
        AfterPress.REPLACED,
    )
    suggesting = call("suggest film", night=night).asking("film")
    card.menus = [Checklist(submit, [_tick(club, line) for line in lines])]
    card.buttons = [[Button("Suggest a film…", suggesting, AfterPress.REPLACED), way_back(night)]]
    return card


@command("vote", private=True)
async def vote(club: Club, caller: Caller, night: int, films: list[int] | None = None) -> Card:
    await voting.vote(club, caller, night, films or [])
    return await ballot(club, caller, night)


@command("suggest film", private=True)
async def suggest_film(
    club: Club,
    caller: Caller,
    night: int,
    film: Annotated[Film, Option(label="Its title", hint="The Thing (1982)")],
) -> Card:
    """Suggest a film"""
    await voting.suggest(club, caller, night, film)
    return await ballot(club, caller, night)


def _tick(club: Club, line: BallotLine) -> Tick:
    film = line.film
    entry = club.catalog.entry(film.imdb_id) if film.imdb_id else None
    if line.suggester:
        origin = f"From {line.suggester}"
    else:
        origin = "My suggestion" if line.nominee.origin == "bot" else "On the watchlist"
    note = dotted(origin, entry and credits_of(entry, film.title))
    return Tick(str(film), str(film.id), line.ticked, note)
