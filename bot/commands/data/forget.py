"""/forget."""

from bot.cards.card import Card
from bot.cards.wording import count
from bot.commands.parts import confirmation
from bot.framework.command import Caller, call, command
from core.club.club import Club


@command("forget", "Your data", private=True)
async def forget(club: Club, caller: Caller, confirmed: bool = False) -> Card:
    """Delete everything that I know of you on this server."""
    if confirmed:
        nights = (await club.read.nights.all()).values()
        sat_in = [
            n
            for n in nights
            if caller.member.id in (n.picker, *await club.read.nights.raters(n.id))
        ]
        await club.forget(caller.account)
        return Card(blocks=["Done. I know nothing of you on this server."], outdates_nights=sat_in)
    ratings = len((await club.snapshot()).of_member(caller.member.id))
    return Card(
        "Forget you on this server?",
        [
            f"That deletes your {count(ratings, 'rating')}, your name, your watchlist and"
            " suggestions, any sealed scores, and my guesses about you.",
            "It cannot be undone. /export gives you a copy first.",
        ],
        buttons=[confirmation("Delete it all", call("forget", confirmed=True))],
    )
