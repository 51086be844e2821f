"""/predict: the best guess, the exact baseline sum, and why."""

from typing import Annotated

from bot.cards.card import Block, Button, Card, Divider, Small, Strong
from bot.cards.reasons import Reasons, short_name
from bot.cards.wording import NO_RATINGS, Figures, stars
from bot.commands.parts import film_card, wrong_film_menu
from bot.commands.ratings.recommend import offer_deck
from bot.commands.ratings.suggestions import suggest_with_member
from bot.commands.ratings.working import SEALED, baseline_line
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Someone, UnknownMember, ask, find_member, which_film
from core.club import Club, finding, lines, predicting
from core.club.finding import Found, Unsure
from core.club.predicting import Guess, Prediction
from core.domain.records import Member
from core.domain.scores import WORTH_WATCHING

_LINE = Option(
    "The film, and a friend if you like: Sinners for Jamie", complete=suggest_with_member
)


@command("predict", "Start here")
async def predict(
    club: Club, caller: Caller, film: Annotated[str, _LINE], member: Someone = None
) -> Card:
    """Guess what you or a friend would give a film, and show why."""
    if member is None and (parts := await lines.split_member(club, film)):
        film, name = parts
        try:
            member = None if name.lower() == "me" else await find_member(club, caller, name)
        except UnknownMember as unknown:
            return ask(unknown, call("predict", film=film), "member", unknown.candidates.items())
    member = member or caller.member
    try:
        found = await finding.find(club, film)
    except Unsure as unsure:
        if len(unsure.candidates) > 1:
            return which_film(unsure, call("predict", member=member), "film")
        found = Found(unsure.typed)  # Asking adds no film, so it needs no confirming.

    card = film_card(club, found.film)
    buttons = [
        Button("Rate it", call("ask score", film=found.film), primary=True),
        Button("Watchlist", call("watchlist add", film=found.film)),
    ]
    prediction = await predicting.predict(club, member, found.film)
    if prediction is None:
        card.blocks = [SEALED]
    elif prediction.guess is None:
        card.blocks = _no_verdict(Figures(club.scale), member, prediction)
    else:
        card.blocks = _verdict(Figures(club.scale), member, prediction, prediction.guess)
        buttons.append(Button("Show working", call("working", film=found.film, member=member)))
    # Beside the poster, a phone has room for three words a line.
    card.blocks.insert(0, Divider())
    card.buttons = [buttons, await offer_deck(club, member) if member == caller.member else []]
    card.menus = [wrong_film_menu(found, call("predict", member=member))]
    return card


def _no_verdict(figures: Figures, member: Member, prediction: Prediction) -> list[Block]:
    lead = Strong("No verdict: I know nothing about this film.")
    if prediction.baseline is None:
        return [lead, NO_RATINGS]
    return [lead, "Nobody here has rated it.", baseline_line(figures, member, prediction.baseline)]


def _verdict(figures: Figures, member: Member, prediction: Prediction, guess: Guess) -> list[Block]:
    name, forecast, baseline = short_name(member), guess.forecast, prediction.baseline
    shown = figures.rough(forecast.guess)
    # Judged as shown, so that 3.5 of 5 is never called too low.
    is_worth_it = float(shown) >= WORTH_WATCHING * figures.scale - 1e-9
    notes = [f"Likely {figures.rough(forecast.low)} to {figures.rough(forecast.high)}."]
    if baseline and baseline.usual is not None:
        notes.append(f"{name}'s usual is {figures.fine(baseline.usual)}.")
    elif prediction.snapshot.of_member(member.id).empty:
        notes.append(f"{name} has no ratings yet, so this is for a typical member.")
    if (given := prediction.scores.get(member.id)) is not None:
        notes.append(f"{name} has given it {figures.given(given)} already, which counts here.")
    reasons = Reasons(prediction.snapshot, member)
    return [
        Strong(f"{name}: about {shown}/{figures.scale:g} {stars(float(shown) / figures.scale)}"),
        "Worth watching" if is_worth_it else "Probably one to skip",
        Small(" ".join(notes)),
        baseline_line(figures, member, baseline) if baseline else "",
        " ".join(f"{reasons.word(reason)}." for reason in guess.reasons),
    ]
