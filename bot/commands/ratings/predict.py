"""/predict: the best guess, the baseline, and the way from one to the other."""

from bot.cards.card import Block, Button, Card, Strong, Table
from bot.cards.layout import shorten
from bot.cards.wording import NO_RATINGS, Figures, count, some, what_counts
from bot.commands.parts import film_card, other_films
from bot.framework.command import Caller, call, command
from bot.framework.options import AnyFilm, Someone
from core.analysis.baseline import Baseline
from core.analysis.model import Parts
from core.club import Club, guessing
from core.domain.records import Film, Forecast, Member
from core.domain.scores import WORTH_WATCHING

_LONG_NAME = 16
_FEW = 8  # ratings
_CLOSE = 0.05  # of the scale


@command("predict", "Start here")
async def predict(club: Club, caller: Caller, film: AnyFilm, member: Someone = None) -> Card:
    """Guess what you or a friend would give a film, and show why."""
    found, film_, member = film, film.film, member or caller.member
    card = film_card(club, film_)
    card.buttons = [
        [
            Button("Rate it", call("ask score", film=film_)),
            Button("Add to watchlist", call("watchlist add", film=film_)),
        ],
        other_films(found, "predict", member=member),
    ]
    snapshot, model, withheld = await guessing.guesser(club)
    if film_.id in withheld:
        card.blocks = ["Tonight's film! My guesses are sealed until the reveal, like your scores."]
        return card

    facts, figures = club.facts(film_), Figures(club.scale)
    baseline = snapshot.baseline
    if snapshot.ratings("everything").empty and facts.empty:
        card.blocks = [f"I have nothing to go on. {NO_RATINGS}"]
        return card
    scores = snapshot.scores_of(film_.id)
    others = [m for m in snapshot.by_activity() if m.id not in (*scores, member.id)]
    forecast, *theirs = await guessing.forecasts(club, [m.id for m in (member, *others)], film_)
    parts = model.explain(member.id, film_.id, facts)
    estimate = (
        float(baseline.estimate([member.id], [film_.id])[0]) if len(baseline.members.ids) else None
    )
    rated = [f"{snapshot.members[id]} {figures.given(share)}" for id, share in scores.items()]
    not_yet = [f"{m} {figures.rough(guess.guess)}" for m, guess in zip(others, theirs, strict=True)]
    given = snapshot.of_member(member.id)["share"].tolist()
    if len(member.name) > _LONG_NAME:  # it is about to be said six times
        member = member._replace(name=shorten(member.name.split()[0], _LONG_NAME))
    card.blocks = [
        *_verdict(figures, member, forecast, estimate, given),
        f"{member} has given it {figures.given(scores[member.id])} already, which counts below."
        if member.id in scores
        else "",
        Table(_working(figures, baseline, member, film_, parts, forecast.guess)),
        f"Rated: {some(rated)}" if rated else "Nobody here has rated it.",
        f"Not yet: {some(not_yet)}" if not_yet else "",
    ]
    if snapshot.widened("here") == "here":
        card.footer = f"{card.footer}\nThe baseline: {what_counts(snapshot)}".strip()
    return card


def _verdict(
    figures: Figures, member: Member, forecast: Forecast, estimate: float | None, given: list[float]
) -> list[Block]:
    lead = f"{member}: about {figures.rough(forecast.guess)}/{figures.scale:g}"
    if estimate is not None:
        capped = min(max(estimate, 0), 1)
        note = "" if figures.fine(capped) == figures.fine(estimate) else ", capped"
        lead += f" (baseline {figures.fine(capped)}{note})"
    # Judged as shown, so that 3.5 of 5 is never called too low.
    worth = float(figures.rough(forecast.guess)) >= WORTH_WATCHING * figures.scale - 1e-9
    verdict = "Worth watching" if worth else "Probably one to skip"
    if given:
        gap = forecast.guess - (usual := sum(given) / len(given))
        where = "close to" if abs(gap) <= _CLOSE else "above" if gap > 0 else "below"
        joint = "and" if where == "close to" or (gap > 0) == worth else "though"
        verdict += f", {joint} {where} {member}'s usual {figures.rough(usual)}."
    else:
        verdict += f". {member} has no ratings yet, so this is for a typical member."
    likely = f"Likely {figures.rough(forecast.low)} to {figures.rough(forecast.high)} (80% sure)."
    return [Strong(lead), f"{likely} {verdict}"]


def _working(
    figures: Figures, baseline: Baseline, member: Member, film: Film, parts: Parts, guess: float
) -> list[tuple[str, str]]:
    """Two sums whose lines add up just as they are shown."""
    if not len(baseline.members.ids):
        start, film_part, member_bias = parts.usual, parts.usual, 0.0
        film_count = member_count = 0
        rows = [(figures.fine(start), "A typical score")]
    else:
        film_bias, member_bias = (
            baseline.film_bias([film.id])[0],
            baseline.member_bias([member.id])[0],
        )
        [film_count] = baseline.films.count_of([film.id])
        [member_count] = baseline.members.count_of([member.id])
        film_part, start = baseline.mean + film_bias, baseline.mean + film_bias + member_bias
        rounding = figures.rounded(start) - sum(
            map(figures.rounded, (baseline.mean, film_bias, member_bias))
        )
        rows = [
            (figures.fine(baseline.mean), "Group average"),
            (figures.signed(film_bias), f"This film ({count(film_count, 'rating')})"),
            (figures.signed(member_bias), f"{member} ({count(member_count, 'rating')})"),
            *_unless_nothing(figures, {"Rounding": rounding}),
            (figures.fine(start), "= Baseline estimate"),
        ]
    thin = "Few ratings of the film" if film_count < _FEW else "Who rated the film"
    new = f"Few ratings by {member}" if member_count < _FEW else f"Which films {member} saw"
    moves = {
        thin if film_count else "A typical film here": parts.usual + parts.club - film_part,
        "IMDb rating, genre, age": parts.public,
        new: parts.lean - member_bias,
        f"{member}'s taste": parts.taste,
        "Kept on the scale": guess - sum(parts),
    }
    moves = {reason: figures.rounded(move) for reason, move in moves.items()}
    largest = max(moves, key=lambda reason: abs(moves[reason]))
    moves[largest] += figures.rounded(guess) - figures.rounded(start) - sum(moves.values())
    return [
        *rows,
        ("", ""),
        *_unless_nothing(figures, moves),
        (figures.fine(guess), "= Best guess"),
    ]


def _unless_nothing(figures: Figures, moves: dict[str, float]) -> list[tuple[str, str]]:
    return [
        (figures.signed(move), reason) for reason, move in moves.items() if figures.rounded(move)
    ]
