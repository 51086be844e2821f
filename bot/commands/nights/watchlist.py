"""/watchlist."""

from typing import Annotated, Literal

from bot.cards.card import AfterPress, Button, Card, Table
from bot.cards.wording import Figures, count
from bot.commands.parts import film_card, undo_button
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm, OwnFilm
from core.club import Club, watchlists
from core.club.finding import is_as_typed
from core.domain.errors import Refusal


@command("watchlist add", "Movie night")
async def add(club: Club, caller: Caller, film: AnyFilm, instead_of: int | None = None) -> Card:
    """Suggest a film for the server's watchlist."""
    change, listed = await watchlists.add(club, caller, film.film, instead_of)
    card = film_card(club, listed)
    card.blocks = [f"{caller.member} put it on the watchlist."]
    corrections = [
        Button(
            "A different film" if is_as_typed(other) else f"No, {other}",
            call("watchlist add", film=other, instead_of=change),
            AfterPress.REPLACED,
            mine=True,
        )
        for other in film.others
    ]
    card.buttons = [
        [Button("Show the list", call("watchlist show")), undo_button(change)],
        corrections,
    ]
    return card


@command("watchlist remove", "Movie night")
async def remove(club: Club, caller: Caller, film: OwnFilm) -> Card:
    """Take a film off the server's watchlist and your own."""
    change, shared = await watchlists.remove(club, caller, film)
    text = (
        f"{caller.member} took it off the watchlist." if shared else "It is off your own watchlist."
    )
    return Card(str(film), [text], buttons=[[undo_button(change)]], private=not shared)


@command("watchlist show", "Movie night")
async def show(
    club: Club,
    caller: Caller,
    whose: Annotated[
        Literal["server", "mine"], Option("The server's list, or the one you imported")
    ] = "server",
) -> Card:
    """The watchlist, with the score that I expect for each film."""
    shared, figures = whose == "server", Figures(club.scale)
    listed = await watchlists.listing(club, None if shared else caller.member)
    if not listed:
        raise Refusal(
            "The watchlist is empty. Try /watchlist add."
            if shared
            else "You have no watchlist of your own. /import reads one from Letterboxd or IMDb."
        )
    rows = [
        (
            "?" if expected is None else figures.rough(expected),
            f"{film} · from {by}" if by else str(film),
        )
        for film, by, expected in listed
    ]
    return Card(
        "The watchlist" if shared else "Your watchlist",
        [Table(rows)],
        f"{count(len(rows), 'film')}, with the score that I expect.",
        buttons=[[Button("Pick for tonight", call("pick"))]],
        again=call("watchlist show", whose=whose),
        private=not shared,
    )
