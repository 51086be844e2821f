"""/night: rating blind, then the reveal."""

from typing import Annotated

from bot.cards.card import Button, Card, Moment, Strong, Table
from bot.cards.wording import Figures, count, some
from bot.commands.insights.browse import standing
from bot.commands.parts import confirmation, film_card, score_buttons, undo_button
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm
from core.club import nights
from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import Film, Member, Night


@command("night", "Movie night")
async def night_(
    club: Club,
    caller: Caller,
    film: AnyFilm,
    picker: Annotated[Member | None, Option("Who chose the film")] = None,
    days: Annotated[
        float, Option("Days until it reveals itself. One, if left out", between=(0.01, 30))
    ] = 1,
) -> Card:
    """Have everyone rate a film in secret, then reveal the scores together."""
    night = await nights.start(club, film.film, caller.account, picker, days, caller.channel)
    return await night_card(club, night)


async def night_card(club: Club, night: Night) -> Card:
    """As it stands now. It shows who has rated, never what."""
    film = await club.read.films.get(night.film) or Film(night.film, "Movie night")
    card, current = film_card(club, film), await club.read.nights.get(night.id)
    if current is None:
        card.blocks = [nights.OVER]
        card.buttons = [[Button("See its scores", call("film", film=film))]]
        return card
    roster = await club.read.members.roster()
    raters = [roster[id].name for id in await club.read.nights.raters(night.id) if id in roster]
    picker = roster.get(current.picker or 0)
    card.blocks = [
        Strong(f"Movie night: rate it in secret, out of {club.scale:g}"),
        f"Picked by {picker}." if picker else "",
        f"Sealed so far: {some(raters, 30)}" if raters else "Nobody has rated yet.",
        Moment("The scores and my guesses are revealed", night.deadline),
    ]
    scores, exact = score_buttons(film, club.scale)
    hosting = [
        Button("Reveal", call("reveal", night=night.id)),
        Button("Cancel", call("cancel night", night=night.id)),
    ]
    card.buttons, card.hosts_night = [scores, [*exact, *hosting]], night.id
    return card


@command("reveal")
async def reveal(club: Club, caller: Caller, night: int) -> Card:
    await _hosted(club, caller, night)
    return await reveal_card(club, night)


async def reveal_card(club: Club, night_id: int) -> Card:
    """End the night, whoever asks: the deadline comes here too."""
    night, scores, guesses = await nights.reveal(club, night_id)
    snapshot, figures = await club.snapshot(), Figures(club.scale)
    film = await club.read.films.get(night.film)
    assert film
    card = film_card(club, film)
    card.outdates_nights = [night]
    shares = {id: score.share for id, score in scores.items() if id in snapshot.members}
    if not shares:
        card.blocks = ["The night is over, and nobody rated it."]
        return card
    average = sum(shares.values()) / len(shares)
    expected = sum(guesses[id].guess for id in shares) / len(shares)
    hottest = max(shares, key=lambda id: abs(shares[id] - average))
    rows = [
        (figures.given(shares[id]), figures.rough(guesses[id].guess), snapshot.members[id].name)
        for id in sorted(shares, key=lambda id: -shares[id])
    ]
    card.blocks = [
        Strong(f"The verdict: {figures.verdict(list(shares.values()))}"),
        f"I had guessed {figures.rough(expected)}. {standing(snapshot, film)}",
        Table(rows, ("score", "guess", "")),
        f"Hottest take: {snapshot.members[hottest]}, with {figures.given(shares[hottest])}."
        if len(shares) > 2 and abs(shares[hottest] - average) > 1e-9
        else "",
    ]
    card.buttons = [[Button("All its scores", call("film", film=film))]]
    return card


@command("cancel night", private=True)
async def cancel(club: Club, caller: Caller, night: int, confirmed: bool = False) -> Card:
    found = await _hosted(club, caller, night)
    sealed = len(await club.read.nights.raters(night))
    if sealed and not confirmed:
        return Card(
            "Cancel the night?",
            [f"That discards {count(sealed, 'sealed score')}, unseen. It can be undone."],
            buttons=[
                confirmation(
                    "Discard and cancel", call("cancel night", night=night, confirmed=True)
                )
            ],
        )
    label = f"Cancelling the night of {await club.read.films.get(found.film)}"
    async with club.change(
        caller.account, label, managerial=found.host != caller.account
    ) as tables:
        if not await tables.nights.get(night):
            raise Refusal(nights.OVER)
        await tables.nights.end(night)
    return Card(
        blocks=["The night is cancelled."],
        buttons=[[undo_button(tables.change)]],
        outdates_nights=[found],
    )


async def _hosted(club: Club, caller: Caller, night_id: int) -> Night:
    night = await club.read.nights.get(night_id)
    if night is None:
        raise Refusal(nights.OVER)
    if night.host != caller.account and not caller.manager:
        raise Refusal("Only the host or a manager can do that.")
    return night
