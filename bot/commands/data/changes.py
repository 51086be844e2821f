"""What an import would change, in words, and the switches that bear on it."""

from collections.abc import Iterator, Sequence

from bot.cards.card import AfterPress, Block, Button, Card, Strong, Table
from bot.cards.wording import Figures, count, listed, some
from bot.commands.data.draft import Draft
from core.club.matching import NewFilm
from core.files.contents import Skip, ViewingRow
from core.imports.plan import Plan

_NAMED = 4  # films in one sentence


def skipped(plan: Plan) -> list[Skip]:
    repeats = "the same film and member as another row"
    return plan.request.contents.skipped + [
        Skip(_place(plan, row), repeats) for row in plan.viewings.repeats
    ]


def _place(plan: Plan, rating: ViewingRow) -> str:
    film, member = plan.films[rating.film], plan.members[rating.member]
    return str(film) if plan.request.contents.personal else f"{film} · {member.name}"


def clashes_card(plan: Plan) -> Card:
    figures = Figures(plan.request.contents.scale)
    rows = [
        (figures.given(here.share), figures.given((new.score or 0) / new.scale), _place(plan, new))
        for new, here in plan.viewings.clashes
    ]
    return Card(
        "Scores that differ", [Table(rows, ("here", "file", ""))], f"Out of {figures.scale:g}."
    )


def summary(plan: Plan, scale: float) -> Iterator[str]:
    contents, options = plan.request.contents, plan.request.options
    if plan.changes_nothing:
        yield "Nothing."
    replacing = _replacing(plan)
    news = _tally([row for row, _ in plan.viewings.added if row not in replacing])
    news += _counts((len(plan.new_nights), "night"), (len(plan.new_films), "film"))
    if news:
        yield f"Adds {listed(news)}."
    yield from _about_viewings(plan)
    if plan.watchlist:
        whose = "your own" if contents.personal else "the"
        yield f"Puts {count(len(plan.watchlist), 'film')} on {whose} watchlist."
    if plan.completed_nights:
        yield f"Notes the date or picker of {count(len(plan.completed_nights), 'night')}."
    if plan.joined:
        verb = "Keeps apart from" if options.keep_apart else "Joins to"
        titles = some(list(map(str, plan.joined)), _NAMED)
        yield f"{verb} the same titles here, which have no year: {titles}."
    if plan.time_zone:
        yield f"Sets the server's time zone to {plan.time_zone}."
    if plan.scale:
        yield f"Sets the server's scale to {contents.scale:g}."
    elif contents.viewings and contents.scale != scale:
        yield f"Scores show on the server's scale, out of {scale:g}."


def _about_viewings(plan: Plan) -> Iterator[str]:
    viewings, options = plan.viewings, plan.request.options
    replacing = _replacing(plan)
    if completed := sum(revision.row not in replacing for revision in viewings.revised):
        yield f"Adds a date, a review or a score to {count(completed, 'viewing')} here."
    if viewings.clashes:
        verb = "Replaces" if options.replace else "Keeps"
        scores = count(len(viewings.clashes), "score")
        yield f"{verb} {scores} here that the file has differently."
    if viewings.unchanged:
        yield f"Here already: {count(viewings.unchanged, 'rating')}."
    if viewings.unrated:
        verb = "Brings back" if options.take_unrated else "Leaves out"
        places = list(dict.fromkeys(_place(plan, row) for row in viewings.unrated))
        yield f"{verb} what was removed with /unrate: {some(places, _NAMED)}."
    if viewings.sealed:
        yield f"Seals {count(len(viewings.sealed), 'score')} for a night that is under way."
    if viewings.held_back:
        yield (
            f"Leaves out {count(viewings.held_back, 'viewing')} of a film whose night is under"
            " way, until you import again after the reveal."
        )
    if viewings.not_known:
        yield f"Leaves out {count(viewings.not_known, 'rating')} of films that are new here."
    if plan.future_dates:
        yield f"Leaves out {count(plan.future_dates, 'date')} in the future."


def _replacing(plan: Plan) -> set[ViewingRow]:
    return {clash.row for clash in plan.viewings.clashes} if plan.request.options.replace else set()


def outcome(plan: Plan) -> list[Block]:
    """What an import has done."""
    brought = _tally(plan.written) + _counts((len(plan.new_nights), "night"))
    return [
        Strong(f"{listed(brought or ['No ratings'])} from your {plan.request.contents.kind}"),
        f"{count(len(plan.watchlist), 'film')} went on the watchlist." if plan.watchlist else "",
        f"Scores now run from 0 to {plan.scale:g}." if plan.scale else "",
    ]


def _tally(rows: Sequence[ViewingRow]) -> list[str]:
    scored = [(row.member, row.film) for row in rows if row.score is not None]
    ratings = len(set(scored))
    return _counts(
        (ratings, "rating"),
        (len(scored) - ratings, "earlier score"),
        (len(rows) - len(scored), "unscored viewing"),
        (sum(bool(row.review) for row in rows), "review"),
    )


def _counts(*things: tuple[int, str]) -> list[str]:
    return [count(number, noun) for number, noun in things if number]


def audience(plan: Plan) -> str:
    sentences = ["Everyone on this server can see these ratings, and any reviews."]
    if plan.request.contents.personal:
        sentences.append("They stay out of the group's average, verdicts and boards.")
        if plan.watchlist:
            sentences.append("Your watchlist shows in /pick and /recommend.")
    return " ".join(sentences)


def switches(plan: Plan, draft: Draft, scale: float) -> list[Button]:
    """Each option that matters for this file, with its labels for when it is off and on."""
    contents, options = plan.request.contents, draft.options
    has_new = any(isinstance(film, NewFilm) for film in plan.films)
    other_scale = (
        not contents.personal and contents.scale != scale and (options.take_scale or not plan.scale)
    )
    offers = {
        "replace": (plan.viewings.clashes, "Replace the scores here", "Keep the scores here"),
        "known_only": (
            contents.personal and has_new,
            "Only films the server has",
            "All of my films",
        ),
        "keep_apart": (plan.joined, "Keep same titles apart", "Join same titles"),
        "take_scale": (
            other_scale,
            f"Use its scale of {contents.scale:g}",
            f"Keep our scale of {scale:g}",
        ),
        "take_unwatched": (
            plan.unwatched,
            f"Watchlist the {plan.unwatched} unwatched",
            "Leave out the unwatched",
        ),
        "take_unrated": (plan.viewings.unrated, "Bring back the unrated", "Leave out the unrated"),
    }
    buttons = []
    for name, (matters, *labels) in offers.items():
        on = getattr(options, name)
        flipped = draft._replace(options=options._replace(**{name: not on}))
        if matters:
            buttons.append(Button(labels[on], flipped.call(), AfterPress.REPLACED))
    return buttons
