"""The option that takes a night's time, and the questions that it can lead to."""

from typing import Annotated

from bot.cards.card import Call, Card
from bot.framework.command import Option, Suggestion
from bot.framework.options import ask
from core.club import Club
from core.domain.errors import Refusal
from core.domain.times import EXAMPLES, Unclear, read_time, spell_out

_EVENINGS = ("today 8pm", "tomorrow 8pm", "friday 8pm", "saturday 8pm", "sunday 8pm")


def read(club: Club, text: str) -> int:
    return read_time(text, club.now(), club.zone if club.settings.time_zone else None)


def which_time(club: Club, unclear: Unclear, asked: Call) -> Card:
    answers = [(spell_out(moment, club.zone), f"<t:{moment}>") for moment in unclear.candidates]
    question = "Did you mean this?" if len(answers) == 1 else "Did you mean one of these?"
    return ask(Refusal(f"{unclear} {question}"), asked, "when", answers)


async def _suggest(club: Club, text: str) -> list[Suggestion]:
    """Enter may accept the first, so where there is doubt that is the text as it stands."""
    if not club.settings.time_zone:
        return []
    as_it_stands: list[Suggestion] = []
    moments: list[int] = []
    for typed in [text] if text else _EVENINGS:
        try:
            moments.append(read(club, typed))
        except Unclear as unclear:
            if text:
                as_it_stands, moments = [Suggestion(text, text)], unclear.candidates
        except Refusal:
            continue
    return as_it_stands + [
        Suggestion(spell_out(moment, club.zone), f"<t:{moment}>") for moment in sorted(set(moments))
    ]


Time = Annotated[str, Option(f"Such as {EXAMPLES}", complete=_suggest, max_length=100)]
