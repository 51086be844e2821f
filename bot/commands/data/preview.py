"""What an import would do, for its owner to check and adjust."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from bot.cards.card import AfterPress, Block, Button, Call, Card, Menu, Strong, Table
from bot.cards.wording import Figures, count, some
from bot.framework.command import call
from core.files.contents import Skip, ViewingRow
from core.imports.plan import Options, Plan

View = Literal["summary", "skipped", "clashes"]

_SAMPLES = 4
_MENU_CHOICES = 25


class Draft(NamedTuple):
    """An upload, and all that has been chosen about it."""

    upload: int
    choices: dict[str, str]  # how to read it
    options: Options  # what to do with it

    @classmethod
    def read(cls, upload: int, choices: str, options: int) -> "Draft":
        flags = (bool(options >> place & 1) for place in range(len(Options._fields)))
        return cls(upload, dict(parse_qsl(choices)), Options._make(flags))

    def call(self, command: str = "import preview", view: str | None = None) -> Call:
        flags = sum(flag << place for place, flag in enumerate(self.options))
        choices = urlencode(self.choices) or None
        return call(command, upload=self.upload, choices=choices, options=flags, view=view)


def preview_card(plan: Plan, draft: Draft, view: View, scale: float) -> Card:
    contents, figures = plan.request.contents, Figures(plan.request.contents.scale)
    skipped = contents.skipped + [
        Skip(_place(plan, rating), "the same film and member as another row")
        for rating in plan.repeats
    ]
    if view != "summary":
        card = _skipped_card(skipped) if view == "skipped" else _clashes_card(plan)
        card.buttons = [[Button("Back to the preview", draft.call(), AfterPress.REPLACED)]]
        card.again = draft.call(view=view)
        return card

    step = max(1, len(contents.ratings) // _SAMPLES)
    samples = [
        (figures.given((r.score or 0) / r.scale), _place(plan, r))
        for r in contents.ratings[::step][:_SAMPLES]
    ]
    reasons = Counter(skip.reason for skip in skipped).most_common()
    films = len({rating.film for rating in contents.ratings})
    found = f"{count(len(contents.ratings), 'rating')} of {count(films, 'film')}"
    blocks: list[Block] = [
        Strong(f"{found}, out of {contents.scale:g}"),
        "" if contents.personal else _members(plan),
        Table(samples),
        Strong("What would change"),
        "\n".join(_changes(plan, scale)),
    ]
    if contents.doubts:
        blocks += [
            Strong("Before I can import it"),
            "\n".join(d.question for d in contents.doubts),
        ]
    if skipped:
        blocks += [
            Strong("Skipped"),
            some([f"{reason} ({number:,})" for reason, number in reasons], 6),
        ]
    blocks += [Strong("Who sees it"), _audience(plan)]
    go = (
        []
        if plan.changes_nothing or contents.doubts
        else [Button("Import", draft.call("import confirm"), AfterPress.REPLACED)]
    )
    details = [
        Button(label, draft.call(view=other), AfterPress.REPLACED)
        for label, other, rows_ in (
            ("List the skipped", "skipped", skipped),
            ("List the clashes", "clashes", plan.clashes),
        )
        if rows_
    ]
    return Card(
        f"Preview of your {contents.kind}",
        blocks,
        "Nothing is saved until you press Import. This preview lasts an hour.",
        buttons=[
            [
                *go,
                Button("Cancel", call("cancel", upload=draft.upload), AfterPress.REPLACED),
                *details,
            ],
            _switches(plan, draft, scale),
        ],
        menus=_rereadings(plan, draft),
    )


def _place(plan: Plan, rating: ViewingRow) -> str:
    film = plan.films[rating.film]
    return (
        str(film) if plan.request.contents.personal else f"{film} · {plan.members[rating.member]}"
    )


def _members(plan: Plan) -> str:
    new = [member.name for member in plan.members if member.id < 0]
    known = [member.name for member in plan.members if member.id > 0]
    groups = {"New members": new, "Members here already": known}
    return "\n".join(f"{heading}: {some(names, 25)}" for heading, names in groups.items() if names)


def _skipped_card(skipped: list[Skip]) -> Card:
    return Card(
        "What I would skip", [Table([(f"{place}: {reason}",) for place, reason in skipped])]
    )


def _clashes_card(plan: Plan) -> Card:
    figures = Figures(plan.request.contents.scale)
    rows = [
        (figures.given(here.share), figures.given((new.score or 0) / new.scale), _place(plan, new))
        for new, here in plan.clashes
    ]
    return Card(
        "Scores that differ", [Table(rows, ("here", "file", ""))], f"Out of {figures.scale:g}."
    )


def _changes(plan: Plan, scale: float) -> Iterator[str]:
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


def _audience(plan: Plan) -> str:
    text = "Everyone on this server can see these ratings."
    if plan.request.contents.personal:
        text += " They stay out of the group's average and boards."
        text += " Your watchlist shows in /pick and /recommend." * bool(plan.wishes)
    return text


def _switches(plan: Plan, draft: Draft, scale: float) -> list[Button]:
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


def _rereadings(plan: Plan, draft: Draft) -> list[Menu]:
    choices = [
        Button(
            answer.label,
            draft._replace(choices=draft.choices | answer.choices).call(),
            AfterPress.REPLACED,
        )
        for doubt in plan.request.contents.doubts
        for answer in doubt.answers
    ]
    starts = range(0, len(choices), _MENU_CHOICES)
    return [Menu("Read it another way", choices[start : start + _MENU_CHOICES]) for start in starts]
