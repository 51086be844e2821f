"""The sums behind a prediction. Each adds up just as it is shown."""

from bot.cards.card import Block, Card, Line, Strong, Table
from bot.cards.reasons import short_name
from bot.cards.wording import Figures, count, some, what_counts
from bot.framework.command import Caller, command
from core.club import Club, predicting
from core.club.predicting import BaselineSum, Guess
from core.domain.errors import Refusal
from core.domain.records import Film, Member

SEALED = "Tonight's film! My guesses are sealed until the reveal, like your scores."
_TYPICAL = "Typical here"


@command("working", private=True)
async def show_working(club: Club, caller: Caller, film: Film, member: Member) -> Card:
    prediction = await predicting.predict(club, member, film)
    if prediction is None:
        raise Refusal(SEALED)
    snapshot, baseline, guess, scores = prediction
    if guess is None:
        raise Refusal(f"I no longer know anything about {film}.")

    figures, name = Figures(club.scale), short_name(member)
    blocks: list[Block] = []
    if baseline:
        blocks += [
            Line(
                Strong("The baseline"), " is plain averages, and their distance from the group's."
            ),
            Table(_baseline_rows(figures, name, baseline)),
        ]
    rated = [f"{snapshot.members[id]} {figures.given(share)}" for id, share in scores.items()]
    rest = await predicting.for_the_rest(club, member, film)
    guessed = [f"{other} {figures.rough(forecast.guess)}" for other, forecast in rest.items()]
    blocks += [
        Line(
            Strong("The best guess"),
            " trusts a few ratings less, allows for which films each person saw, and weighs taste."
            " Its range holds 8 scores in 10.",
        ),
        Table(_guess_rows(figures, name, guess)),
        f"Rated: {some(rated)}" if rated else "Nobody here has rated it.",
        f"Not yet: {some(guessed)}" if guessed else "",
    ]
    return Card(
        str(film), blocks, what_counts(snapshot, subject="The baseline counts") if baseline else ""
    )


def baseline_line(figures: Figures, member: Member, baseline: BaselineSum) -> Line:
    """Baseline 4.19 = 4.31 group − 0.31 this film + 0.19 Jamie"""
    terms = [(baseline.film_bias, "this film"), (baseline.member_bias, short_name(member))]
    if rounding := _rounding(figures, baseline):
        terms.append((rounding, "rounding"))
    text = f" = {figures.fine(baseline.mean)} group"
    for share, what in terms:
        signed = figures.signed(share)
        text += f" {signed[0]} {signed[1:]} {what}"
    capped = figures.fine(min(max(baseline.total, 0), 1))
    if capped != figures.fine(baseline.total):
        text += f", capped at {capped}"
    return Line(Strong(f"Baseline {figures.fine(baseline.total)}"), text)


def _rounding(figures: Figures, baseline: BaselineSum) -> float:
    terms = baseline.mean, baseline.film_bias, baseline.member_bias
    return figures.rounded(figures.rounded(baseline.total) - sum(map(figures.rounded, terms)))


def _baseline_rows(figures: Figures, name: str, baseline: BaselineSum) -> list[tuple[str, str]]:
    rows = [
        (figures.fine(baseline.mean), "Group average"),
        (figures.signed(baseline.film_bias), f"Film ({count(baseline.film_ratings, 'rating')})"),
        (
            figures.signed(baseline.member_bias),
            f"{name} ({count(baseline.member_ratings, 'rating')})",
        ),
    ]
    if rounding := _rounding(figures, baseline):
        rows.append((figures.signed(rounding), "Rounding"))
    return [*rows, (figures.fine(baseline.total), "= Baseline")]


def _guess_rows(figures: Figures, name: str, guess: Guess) -> list[tuple[str, str]]:
    """As rough as the guess itself, so that it is one figure everywhere."""
    shares = {
        _TYPICAL: guess.parts.usual,
        "This film": guess.parts.film,
        f"{name}'s generosity": guess.parts.lean,
        f"{name}'s taste": guess.parts.taste,
    }
    total = figures.rough(guess.forecast.guess)
    terms = {what: float(figures.rough(share)) for what, share in shares.items()}
    # What rounding leaves over goes to the term that it bends least.
    spare = float(total) - sum(terms.values())
    nearest = max(terms, key=lambda what: spare * (shares[what] * figures.scale - terms[what]))
    terms[nearest] += spare
    rows = []
    for what, term in terms.items():
        text = f"{term:+z.{figures.digits - 1}f}"
        if what == _TYPICAL:
            rows.append((text.removeprefix("+"), what))
        elif float(text):
            rows.append((text.replace("-", "−"), what))
    return [*rows, (total, "= Best guess")]
