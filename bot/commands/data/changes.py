"""What an import would change, in words, and the switches that bear on it."""

from collections.abc import Iterator

from bot.cards.card import AfterPress, Button, Card, Table
from bot.cards.wording import Figures, count, some
from bot.commands.data.draft import Draft
from core.files.contents import Skip, ViewingRow
from core.imports.plan import Plan


def skipped(plan: Plan) -> list[Skip]:
    repeats = "the same film and member as another row"
    return plan.request.contents.skipped + [
        Skip(_place(plan, row), repeats) for row in plan.repeats
    ]


def _place(plan: Plan, rating: ViewingRow) -> str:
    film = plan.films[rating.film]
    return (
        str(film) if plan.request.contents.personal else f"{film} · {plan.members[rating.member]}"
    )


def clashes_card(plan: Plan) -> Card:
    figures = Figures(plan.request.contents.scale)
    rows = [
        (figures.given(here.share), figures.given((new.score or 0) / new.scale), _place(plan, new))
        for new, here in plan.clashes
    ]
    return Card(
        "Scores that differ", [Table(rows, ("here", "file", ""))], f"Out of {figures.scale:g}."
    )


def summary(plan: Plan, scale: float) -> Iterator[str]:
    contents, options = plan.request.contents, plan.request.options
    new_films = len({plan.films[i].id for i in plan.used_films if plan.films[i].id < 0})
    if plan.changes_nothing:
        yield "Nothing."
    if plan.added or new_films:
        yield f"Adds {count(len(plan.added), 'rating')} and {count(new_films, 'film')}."
    if plan.clashes:
        verb = "Replaces" if options.replace else "Keeps"
        yield f"{verb} {count(len(plan.clashes), 'score')} here that the file has differently."
    if plan.unchanged:
        yield f"Here already: {count(plan.unchanged, 'rating')}."
    if plan.sealed:
        yield f"Seals {count(len(plan.sealed), 'score')} for a night that is under way."
    if plan.sealed_already:
        yield f"Leaves {count(plan.sealed_already, 'sealed score')} alone."
    if plan.not_known:
        yield f"Leaves out {count(plan.not_known, 'rating')} of films that are new here."
    if plan.wishes:
        whose = "your own" if contents.personal else "the"
        yield f"Puts {count(len(plan.wishes), 'film')} on {whose} watchlist."
    if plan.marked:
        yield f"Notes the date or picker of {count(len(plan.marked), 'film')}."
    if plan.joined:
        verb = "Keeps apart from" if options.keep_apart else "Joins to"
        titles = some([str(plan.request.identified[i]) for i in plan.joined], 4)
        yield f"{verb} the same titles here, which have no year: {titles}."
    if plan.scale:
        yield f"Sets the server's scale to {contents.scale:g}."
    elif contents.ratings and contents.scale != scale:
        yield f"Scores show on the server's scale, out of {scale:g}."


def audience(plan: Plan) -> str:
    text = "Everyone on this server can see these ratings."
    if plan.request.contents.personal:
        text += " They stay out of the group's average and boards."
        text += " Your watchlist shows in /pick and /recommend." * bool(plan.wishes)
    return text


def switches(plan: Plan, draft: Draft, scale: float) -> list[Button]:
    """Each option that matters for this file, with its labels for when it is off and on."""
    contents, options = plan.request.contents, draft.options
    has_new = any(film.id < 0 for film in plan.films)
    other_scale = (
        not contents.personal and contents.scale != scale and (options.take_scale or not plan.scale)
    )
    offers = {
        "replace": (plan.clashes, "Replace the scores here", "Keep the scores here"),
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
    }
    buttons = []
    for name, (matters, *labels) in offers.items():
        on = getattr(options, name)
        flipped = draft._replace(options=options._replace(**{name: not on}))
        buttons += [Button(labels[on], flipped.call(), AfterPress.REPLACED)] if matters else []
    return buttons
