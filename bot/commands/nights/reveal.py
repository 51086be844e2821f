"""The reveal of a night's scores."""

from bot.cards.card import Button, Card, Strong, Table
from bot.cards.wording import Figures
from bot.commands.insights.browse import standing
from bot.commands.parts import film_card
from bot.framework.command import Caller, call, command
from core.club import Club, history, nights


@command("reveal")
async def reveal(club: Club, caller: Caller, night: int) -> Card:
    await nights.reveal(club, caller, night)
    return await reveal_card(club, night)


async def reveal_card(club: Club, night: int) -> Card:
    _, film, _, scores = await history.verdict(club, night)
    card, figures = film_card(club, film), Figures(club.scale)
    if not scores:
        card.blocks = ["The night is over, and nobody rated it."]
        return card
    average = sum(score.share for score in scores) / len(scores)
    expected = sum(score.guess or 0 for score in scores) / len(scores)
    hottest = max(scores, key=lambda score: abs(score.share - average))
    rows = [(figures.given(s.share), figures.rough(s.guess or 0), s.member.name) for s in scores]
    card.blocks = [
        Strong(f"The verdict: {figures.verdict([score.share for score in scores])}"),
        f"I had guessed {figures.rough(expected)}. {standing(await club.snapshot(), film)}",
        Table(rows, ("score", "guess", "")),
        f"Hottest take: {hottest.member}, with {figures.given(hottest.share)}."
        if len(scores) > 2 and abs(hottest.share - average) > 1e-9
        else "",
    ]
    card.buttons = [[Button("All its scores", call("film", film=film))]]
    return card
