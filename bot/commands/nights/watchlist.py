"""/watchlist."""

from typing import Annotated, Literal

from bot.cards.card import Button, Card, Entries, Entry, Small
from bot.cards.wording import Figures, about, count, dotted, stars
from bot.commands.parts import film_card, poster_of, undo_button, wrong_film_menu
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm, OwnFilm
from core.club import Club, watchlists
from core.domain.errors import Refusal

_A_PAGE = 5


@command("watchlist add", "Movie night")
async def add(club: Club, caller: Caller, film: AnyFilm, instead_of: int | None = None) -> Card:
    """Suggest a film for the server's watchlist."""
    change, listed = await watchlists.add(club, caller, film.film, instead_of)
    card = film_card(club, listed)
    card.blocks = [f"{caller.member} put it on the watchlist."]
    card.buttons = [[Button("Show the list", call("watchlist show")), undo_button(change)]]
    card.menus = [wrong_film_menu(film, call("watchlist add", instead_of=change), or_new=True)]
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
    shared = whose == "server"
    listed = await watchlists.listing(club, None if shared else caller.member)
    if not listed:
        raise Refusal(
            "The watchlist is empty. Try /watchlist add."
            if shared
            else "You have no watchlist of your own. /import reads one from Letterboxd or IMDb."
        )
    page = caller.page(len(listed), _A_PAGE)
    return Card(
        "The watchlist" if shared else "Your watchlist",
        [Entries([_entry(club, item) for item in listed[page.rows]], page=page)],
        f"{count(len(listed), 'film')}, the most promising first.",
        buttons=[[Button("Pick for tonight", call("pick"))]],
        again=call("watchlist show", whose=whose),
        private=not shared,
    )


def _entry(club: Club, listed: watchlists.Listed) -> Entry:
    film, suggester, expected = listed
    guess = "Its night is under way"
    if expected is not None:
        guess = f"{stars(expected)} about {Figures(club.scale).rough(expected)}"
    note = dotted(suggester and f"From {suggester}", about(club.catalog.entry(film.imdb_id or 0)))
    return Entry(str(film), [guess, Small(note)], poster_of(club, film))
