"""/admin drop-poster."""

from bot.cards.card import AfterPress, Button, Card
from bot.commands.parts import done
from bot.framework.command import Caller, call, command
from bot.framework.options import AnyFilm
from core.club import Club, pictures
from core.domain.records import Film


@command("admin drop-poster", "Managers", manager=True, private=True)
async def drop_poster(club: Club, caller: Caller, film: AnyFilm) -> Card:
    """Stop showing a film's poster and paragraph, if they are wrong."""
    if pictures.is_dropped(club, film.film):
        back = Button("Bring it back", call("restore poster", film=film.film), AfterPress.REPLACED)
        return Card(blocks=[f"The poster of {film.film} is dropped already."], buttons=[[back]])
    change = await pictures.set_dropped(club, caller, film.film, dropped=True)
    return done(
        change,
        f"{film.film} now has a title card instead of its poster."
        " If I have taken it for another film, /admin relink-film corrects that.",
    )


@command("restore poster", manager=True, private=True)
async def restore_poster(club: Club, caller: Caller, film: Film) -> Card:
    change = await pictures.set_dropped(club, caller, film, dropped=False)
    return done(change, f"{film} has its poster again.")
