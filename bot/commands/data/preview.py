"""What a file was found to hold, for its owner to check before importing it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

from bot.cards.card import AfterPress, Block, Button, Card, Divider, Menu, Small, Strong, Table
from bot.cards.wording import Figures, count, some
from bot.commands.data import changes, correcting
from bot.commands.data.draft import Draft, View
from bot.framework.command import call
from core.files.contents import Contents
from core.files.reading import Role, Use
from core.imports.namesakes import DoubtfulMatch
from core.imports.plan import Plan

_COLUMNS, _ALIKE = 6, 2
_MEMBERS = 25
_ANSWER_BUTTONS = 4  # more go in a menu
_MENU_CHOICES = 25


def preview_card(plan: Plan, draft: Draft, matches: list[DoubtfulMatch], scale: float) -> Card:
    contents, skipped = plan.request.contents, changes.skipped(plan)
    films = len({rating.film for rating in contents.ratings})
    found = f"{count(len(contents.ratings), 'rating')} of {count(films, 'film')}"
    blocks: list[Block] = [
        Strong(f"{found}, out of {contents.scale:g}"),
        Small("Read with the corrections of last time.") if _is_as_before(draft) else "",
        *_members(plan),
        *_first_rows(contents),
    ]
    if matches and not contents.doubts:
        blocks += [Strong("Films to check"), some(list(map(correcting.taken_for, matches)), 4)]
    if skipped:
        reasons = Counter(skip.reason for skip in skipped).most_common()
        blocks += [Strong("Skipped"), some([f"{reason} ({n:,})" for reason, n in reasons], 6)]
    if contents.doubts:
        blocks += [Divider(), *_question(contents)]
    else:
        blocks += [Strong("What would change"), "\n".join(changes.summary(plan, scale))]
        blocks += [Small(changes.audience(plan))]

    go = Button("Import", draft.call("import confirm"), AfterPress.REPLACED, success=True)
    if contents.doubts:
        first_row = [go._replace(disabled=True), _cancel(draft)]
    else:
        first_row = [_cancel(draft)] if plan.changes_nothing else [go, _cancel(draft)]
    views: list[tuple[str, View, object]] = [
        ("Change the reading", "reading", contents.reading),
        ("Check the films", "films", matches and not contents.doubts),
        ("List the skipped", "skipped", skipped),
        ("List the clashes", "clashes", plan.viewings.clashes),
    ]
    card = Card(
        f"Preview of your {contents.kind}",
        blocks,
        "Nothing is saved until you press Import. This preview lasts an hour.",
        buttons=[
            first_row,
            [draft.button(label, view) for label, view, is_offered in views if is_offered],
            [] if contents.doubts else changes.switches(plan, draft, scale),
        ],
    )
    return _with_answers(card, contents, draft)


def obstacle_card(obstacle: str, contents: Contents, draft: Draft) -> Card:
    """For a file that cannot be imported as it is read, which another reading may mend."""
    card = Card(
        "I cannot import that yet",
        list(_question(contents)) if contents.doubts and contents.problem else [obstacle],
        buttons=[[draft.button("Change the reading", "reading"), _cancel(draft)]],
    )
    return _with_answers(card, contents, draft) if contents.problem else card


def list_card(plan: Plan, draft: Draft, view: View) -> Card:
    if view == "clashes":
        card = changes.clashes_card(plan)
    else:
        rows = [(f"{place}: {reason}",) for place, reason in changes.skipped(plan)]
        card = Card("What I would skip", [Table(rows)])
    card.buttons, card.again = [[draft.button("Back to the preview")]], draft.call(view=view)
    return card


def _cancel(draft: Draft) -> Button:
    return Button("Cancel", call("cancel", upload=draft.upload.id), AfterPress.REPLACED)


def _is_as_before(draft: Draft) -> bool:
    return bool(draft.choices) and draft.choices == draft.upload.remembered


def _question(contents: Contents) -> Iterator[Block]:
    """One at a time, since an answer often settles the next."""
    if doubts := contents.doubts:
        yield Strong("A question first" if len(doubts) == 1 else f"{len(doubts)} questions first")
        yield doubts[0].question
        if contents.viewings:
            yield Small(f"For now I assume: {correcting.label_of(doubts[0].answers[0])}.")


def _with_answers(card: Card, contents: Contents, draft: Draft) -> Card:
    answers = [
        draft.choosing(answer.choices).button(correcting.label_of(answer))._replace(primary=True)
        for doubt in contents.doubts[:1]
        for answer in doubt.answers
    ]
    if len(answers) > _ANSWER_BUTTONS:
        card.menus = [Menu("Answer the question", answers[:_MENU_CHOICES])]
    else:
        card.buttons.insert(0, answers)
    return card


def _members(plan: Plan) -> Iterator[Block]:
    contents, figures = plan.request.contents, Figures(plan.request.contents.scale)
    shares = defaultdict[int, list[float]](list)
    for rating in contents.ratings:
        shares[rating.member].append((rating.score or 0) / rating.scale)
    if contents.personal:
        yield f"Your average is {figures.fine(fmean(shares[0]))}." if shares else ""
        return
    rows = [
        (
            f"{len(shares[at]):,}",
            figures.fine(fmean(shares[at])) if shares[at] else "–",
            member.name,
        )
        for at, member in enumerate(plan.members)
    ]
    yield Table(rows, ("n", "avg", ""), per_page=_MEMBERS)
    if new := [member.name for member in plan.new_members]:
        yield Small(f"New members: {some(new, _MEMBERS)}")


def _first_rows(contents: Contents) -> Iterator[Block]:
    parts = contents.reading.parts if contents.reading else []
    used = [part for part in parts if part.use not in (Use.IGNORE, Use.DETAILS)]
    if not used:
        return
    yield Strong(f"How I read “{used[0].name}”" if used[0].name else "How I read it")
    fields = sorted(used[0].fields, key=lambda field: field.at)
    read = [field for field in fields if field.role is not Role.IGNORE]
    alike = [field for field in read if field.subject]  # a column for each member or film
    shown = [field for field in read if field not in alike[_ALIKE:]][:_COLUMNS]
    for field in shown:
        heading, cells = correcting.described(field, used[0])
        yield from (heading, Small(cells))
    if rest := [field for field in read if field not in shown]:
        yield Small(f"Also read: {some([field.name for field in rest], 8)}")
    if len(used) > 1:
        yield Small(f"Other tabs read: {some([part.name for part in used[1:]], 6)}")
