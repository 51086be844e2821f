"""What a manager has yet to set up. A hint stays on one night's card until it is acted on."""

from typing import Literal

from core.club.club import Club

Hint = Literal["set a time zone", "allow events"]


async def leave(club: Club, night: int, hint: Hint) -> None:
    async with club.write(affects_figures=False) as store:
        await store.night_notes.note(night, hint)


async def on_card(club: Club, night: int) -> set[Hint]:
    left = await club.read.night_notes.of_night(night)
    is_done: dict[Hint, bool] = {
        "set a time zone": club.settings.time_zone is not None,
        "allow events": await club.read.plans.event(night) is not None,
    }
    return {hint for hint, done in is_done.items() if hint in left and not done}
