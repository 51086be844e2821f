"""The cards on which any part of a file's reading can be changed."""

from bot.cards.card import AfterPress, Button, Card, Listing, Menu, Small
from bot.cards.wording import some
from bot.commands.data.draft import Draft
from bot.framework.command import Caller
from core.files.contents import Answer, Contents
from core.files.reading import Field, Part, Reading, Role, Use
from core.imports.namesakes import DoubtfulMatch, choice_of

_COLUMNS_A_PAGE = 12
_FILMS_A_PAGE = 6
_MENU_CHOICES = 25
_CELL_LENGTH = 24

_ROLES = {
    Role.TITLE: "film titles",
    Role.YEAR: "years",
    Role.MEMBER: "who rated",
    Role.SCORE: "scores",
    Role.MINE: "your own scores",
    Role.DATE: "dates",
    Role.PICKER: "who picked",
    Role.REVIEW: "reviews",
    Role.KIND: "film or series",
    Role.SCALE: "what scores are out of",
    Role.IMDB: "IMDb ids",
    Role.LINK: "links",
    Role.IGNORE: "left out",
}
_USES = {
    Use.RATINGS: "ratings",
    Use.DIARY: "films seen",
    Use.WATCHLIST: "films to watch",
    Use.DETAILS: "only dates and pickers",
    Use.IGNORE: "left out",
}
# By the kind of a choice and its value.
_LABELS: dict[tuple[str, str], str] = {
    **{("column", role): text.capitalize() for role, text in _ROLES.items()},
    **{("tab", use): text.capitalize() for use, text in _USES.items()},
    **{(kind, "ignore"): "Leave it out" for kind in ("column", "row", "tab")},
    ("row", "score"): "Scores",
    ("rows", "films"): "A film a row",
    ("rows", "members"): "A member a row",
    ("tabs", "mine"): "All my own",
    ("tabs", "members"): "A member a tab",
    ("zeros", "scores"): "0 is a score",
    ("zeros", "blanks"): "0 means not rated",
    ("dates", "day-first"): "Day first",
    ("dates", "month-first"): "Month first",
    ("header", "none"): "No header",
    ("unread", "skip"): "Go on without them",
    ("repeats", "last"): "Keep the later scores",
}
_BEFORE_NUMBERS = {"scale": "Out of", "header": "Row"}


def label_of(answer: Answer) -> str:
    key, value = next(iter(answer.choices.items()))
    if answer.label != value:  # it names a column
        return answer.label
    kind = key.partition(":")[0]
    return _LABELS.get((kind, value)) or f"{_BEFORE_NUMBERS[kind]} {value}"


def described(field: Field, part: Part) -> tuple[str, str]:
    """A column with its role, and its first cells."""
    role = _ROLES[field.role]
    if field.subject and field.role is Role.SCORE:
        role = "a film's scores" if part.members_in_rows else "a member's scores"
    cells = [c if len(c) <= _CELL_LENGTH else f"{c[:_CELL_LENGTH]}…" for c in field.first_cells]
    return f"{field.name} → {role}", " · ".join(cell or "–" for cell in cells)


def taken_for(match: DoubtfulMatch) -> str:
    taken = next((entry for entry in match.candidates if entry.imdb_id == match.taken), None)
    return str(taken) if taken else f"{match.written} (not linked)"


def reading_card(reading: Reading, draft: Draft, at: int, caller: Caller) -> Card:
    at = min(at, len(reading.parts) - 1)  # another header can make fewer tables
    part = reading.parts[at]
    fields = sorted(part.fields, key=lambda field: field.at)
    page = caller.page(len(fields), _COLUMNS_A_PAGE)

    def offer(kind: str, subject: str, value: str, is_current: bool = False) -> Button:
        changed = draft.choosing({_key(kind, subject): value})
        return changed.button(_LABELS[kind, value], "reading", part=at)._replace(
            selected=is_current
        )

    columns = [draft.button(f.name, "column", part=at, column=f.at) for f in fields[page.rows]]
    uses = [offer("tab", part.name, use, use is part.use) for use in Use]
    others = [offer("zeros", "", "blanks" if reading.zeros_are_scores else "scores")]
    if part.having(Role.DATE) or any(Role.DATE in field.details for field in fields):
        others.append(offer("dates", "", "day-first" if reading.month_first else "month-first"))
    if not (part.having(Role.TITLE) and part.having(Role.MEMBER)):
        others.insert(0, offer("rows", part.name, "films" if part.members_in_rows else "members"))
    if sum(bool(other.name) for other in reading.parts) > 1 and not any(f.subject for f in fields):
        others.append(offer("tabs", "", "members" if reading.personal else "mine"))
    left_out = [
        name for name in dict.fromkeys(row.name for row in part.other_rows.values()) if name
    ]
    others += [offer("row", name, "score")._replace(label=f"Count “{name}”") for name in left_out]

    typed = ["scale", "own_scale", "header", "row"] if part.name else ["scale", "header", "row"]
    form = draft.call("import correct", part=at).asking(*typed)
    afresh = draft._replace(choices={}).button("Start afresh")
    scale = reading.own_scales.get(part.name, reading.scale)
    return Card(
        f"How I read “{part.name}”" if part.name else "How I read it",
        [
            f"{_USES[part.use].capitalize()}, out of {scale:g}.",
            Small(f"Rows left out: {some(left_out, 6)}") if left_out else "",
            Listing([described(field, part) for field in fields[page.rows]], _COLUMNS_A_PAGE, page),
        ],
        buttons=[
            [
                draft.button("Back to the preview")._replace(primary=True),
                Button("Scale, header, rows…", form, AfterPress.REPLACED),
                *([afresh] if draft.choices else []),
            ]
        ],
        menus=[
            Menu("Change a column", columns),
            Menu("Read it another way", others[:_MENU_CHOICES]),
            Menu("What this tab holds", uses),
            Menu("Go to another tab", _other_tabs(reading, draft, at)),
        ],
        again=draft.call(view="reading", part=at),
    )


def _other_tabs(reading: Reading, draft: Draft, at: int) -> list[Button]:
    """Those that follow come first, so that all can be reached however many there are."""
    parts = list(enumerate(reading.parts))
    return [
        draft.button(part.name or "The first table", "reading", part=other)._replace(
            note=_USES[part.use]
        )
        for other, part in (parts[at + 1 :] + parts[:at])[:_MENU_CHOICES]
    ]


def column_card(reading: Reading, draft: Draft, at: int, column: int) -> Card:
    part = reading.parts[at]
    field = next(field for field in part.fields if field.at == column)

    def offer(role: Role) -> Button:
        # A table has one column of years or of names, so an earlier choice of it gives way.
        is_shared = role in (Role.SCORE, Role.REVIEW, Role.IGNORE) and not part.having(Role.MEMBER)
        rivals = [] if is_shared or role is Role.IGNORE else part.having(role)
        replaced = {_key("column", rival.name) for rival in rivals if not rival.subject}
        kept = {key: value for key, value in draft.choices.items() if key not in replaced}
        changed = draft._replace(choices=kept | {_key("column", field.name): str(role)})
        button = changed.button(_LABELS["column", role], "reading", part=at)
        return button._replace(selected=role is field.role)

    heading, cells = described(field, part)
    return Card(
        f"What does “{field.name}” hold?",
        [heading, Small(cells)],
        "This goes for every tab that has this heading." if part.name else "",
        buttons=[[draft.button("Back", "reading", part=at)]],
        menus=[Menu("It holds…", list(map(offer, _ROLES)))],
    )


def typed_choices(
    contents: Contents, at: int, scale: str, own_scale: str, header: str, row: str
) -> dict[str, str]:
    """The choices made in the form of `reading_card`."""
    name = contents.reading.parts[at].name if contents.reading else ""
    choices = {
        _key("scale", name): own_scale,
        "scale": scale,
        _key("header", name): header,
        _key("row", row): "ignore" if row else "",
    }
    return {key: value for key, value in choices.items() if value}


def films_card(matches: list[DoubtfulMatch], draft: Draft, caller: Caller) -> Card:
    page = caller.page(len(matches), _FILMS_A_PAGE)
    rows, choices = [], []
    for match in matches[page.rows]:
        others = [entry for entry in match.candidates if entry.imdb_id != match.taken]
        rows.append((taken_for(match), "or " + ", or ".join(map(str, others))))
        for entry in others:
            again = draft.choosing(choice_of(match, entry)).call(view="films")
            note = " · ".join(filter(None, [f"for “{match.written}”", entry.director]))
            choices.append(
                Button(str(entry), again._replace(page=page.number), AfterPress.REPLACED, note=note)
            )
    return Card(
        "Are these the right films?",
        ["The file gives no year for these.", Listing(rows, _FILMS_A_PAGE, page)],
        buttons=[[draft.button("Back to the preview")._replace(primary=True)]],
        menus=[Menu("Choose another film", choices)],
        again=draft.call(view="films"),
    )


def _key(kind: str, subject: str) -> str:
    return f"{kind}:{subject}" if subject else kind
