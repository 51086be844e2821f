"""/watchlist."""

from typing import Annotated, Literal

import pandas as pd

from bot.cards.card import AfterPress, Button, Card, Table
from bot.cards.wording import Figures, count
from bot.commands.parts import film_card, undo_button
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm, OwnFilm
from core.analysis.recommending import ROOM, filled_in
from core.club.club import Club
from core.club.finding import is_as_typed, keep
from core.domain.errors import Refusal
from core.domain.records import NEW, WatchlistEntry


@command("watchlist add", "Movie night")
async def add(club: Club, caller: Caller, film: AnyFilm, instead_of: int | None = None) -> Card:
    """Suggest a film for the server's watchlist."""
    async with club.change(caller.account, f"Listing {film.film}", instead_of=instead_of) as tables:
        listed = await keep(club, tables, film.film)
        if any(wish.shared and wish.film == listed.id for wish in await tables.wishes.all()):
            raise Refusal(f"{listed} is on the watchlist already.")
        member = await tables.members.enrol(caller.member)
        await tables.wishes.add([WatchlistEntry(listed.id, member.id, shared=True)])
    card = film_card(club, listed)
    card.blocks = [f"{member} put it on the watchlist."]
    corrections = [
        Button(
            "A different film" if is_as_typed(other) else f"No, {other}",
            call("watchlist add", film=other, instead_of=tables.change),
            AfterPress.REPLACED,
            mine=True,
        )
        for other in film.others
    ]
    card.buttons = [
        [Button("Show the list", call("watchlist show")), undo_button(tables.change)],
        corrections,
    ]
    return card


@command("watchlist remove", "Movie night")
async def remove(club: Club, caller: Caller, film: OwnFilm) -> Card:
    """Take a film off the server's watchlist and your own."""
    me = caller.member.id
    async with club.change(caller.account, f"Unlisting {film}") as tables:
        listed = [
            w
            for w in await tables.wishes.all()
            if w.film == film.id and (w.shared or w.member == me)
        ]
        allowed = [wish for wish in listed if wish.member in (me, None) or caller.manager]
        if not listed:
            raise Refusal(f"{film} is not on the watchlist.")
        if not allowed:
            raise Refusal(f"Only whoever suggested {film}, or a manager, can take it off.")
        for wish in allowed:
            await tables.wishes.remove(wish)
    shared = any(wish.shared for wish in allowed)
    text = (
        f"{caller.member} took it off the watchlist." if shared else "It is off your own watchlist."
    )
    return Card(str(film), [text], buttons=[[undo_button(tables.change)]], private=not shared)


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
    fitted, withheld = await club.fitted(), await club.read.nights.all()
    snapshot = await club.snapshot()
    wishes = {
        wish.film: wish
        for wish in await club.read.wishes.all()
        if wish.shared == shared
        and (shared or wish.member == caller.member.id)
        and wish.film in snapshot.films
    }
    if not wishes:
        raise Refusal(
            "The watchlist is empty. Try /watchlist add."
            if shared
            else "You have no watchlist of your own. /import reads one from Letterboxd or IMDb."
        )
    audience = [member.id for member in (snapshot.active(ROOM) if shared else [caller.member])]
    scores, _ = filled_in(
        fitted.model, snapshot, audience or [NEW], pd.Index(list(wishes)), snapshot.facts
    )
    expected = dict(zip(wishes, scores.mean(axis=0).tolist(), strict=True)) | dict.fromkeys(
        withheld, 2
    )
    rows = []
    for id in sorted(wishes, key=lambda id: -expected[id]):
        by = snapshot.members.get(wishes[id].member or 0) if shared else None
        figure = "?" if id in withheld else figures.rough(expected[id])
        rows.append((figure, f"{snapshot.films[id]}{f' · from {by}' if by else ''}"))
    return Card(
        "The watchlist" if shared else "Your watchlist",
        [Table(rows)],
        f"{count(len(rows), 'film')}, with the score that I expect.",
        buttons=[[Button("Pick for tonight", call("pick"))]],
        again=call("watchlist show", whose=whose),
        private=not shared,
    )
