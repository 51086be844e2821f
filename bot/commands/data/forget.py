"""/forget."""

from bot.cards.card import Card
from bot.cards.wording import count
from bot.commands.parts import confirmation
from bot.framework.command import Caller, call, command
from core.club import Club, forgetting
from core.imports import uploads


@command("forget", "Your data", private=True, erases_caller=True)
async def forget(club: Club, caller: Caller, confirmed: bool = False) -> Card:
    """Delete everything that I know of you on this server."""
    if confirmed:
        uploads.drop(club, caller.account)
        await forgetting.forget(club, caller.account)
        return Card(blocks=["Done. I know nothing of you on this server."])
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
