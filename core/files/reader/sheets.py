"""A club's sheet, from its tables to its contents."""

from collections import Counter

from core.domain.errors import Refusal
from core.files.contents import Contents, Skip
from core.files.reader.findings import LETTER_GRADE, Choices, Findings
from core.files.reader.frames import Frame
from core.files.reader.gathering import gather
from core.files.reader.layouts import read_frame
from core.files.reader.scales import settle_scale, settle_smaller_scales, zeros_are_blanks
from core.files.reader.tables import Table, check_ratings
from core.files.reader.tabs import is_computed, merge_tabs, name_lists

Tabs = list[tuple[Table, list[Frame]]]


def read_sheet(tabs: Tabs, choices: Choices) -> Contents:
    found: dict[str, Findings] = {}
    findings = Findings(choices)
    for table, frames in tabs:
        if table.is_tab and is_computed(table.name):
            findings.skip(table.name, "tab looks like a summary")
        elif table.rows:
            tab = found[table.name] = Findings(choices)
            for frame in frames:
                read_frame(frame, tab)
            check_ratings(sum(len(tab.marks) for tab in found.values()) // 2)  # half may be repeats
    personal = name_lists(found)
    merge_tabs(found, findings)
    if not findings.marks:
        raise _why_no_ratings(tabs, [skip for tab in found.values() for skip in tab.skipped])
    if personal:
        if any(mark.mention.picker for mark in findings.marks):
            raise Refusal("That sheet has one score a film, and does not say which member gave it.")
        findings.skipped += [Skip(mention.place, "not rated") for mention in findings.unrated]
        findings.unrated.clear()

    scale = settle_scale(findings)
    settle_smaller_scales(findings, scale)
    contents = Contents("list of ratings" if personal else "club sheet", personal, scale)
    gather(findings, contents, zeros_are_blanks(findings, scale))
    if not contents.ratings and "zeros" not in findings.doubts:
        raise _why_no_ratings(tabs, findings.skipped)
    return contents


def _why_no_ratings(tabs: Tabs, skipped: list[Skip]) -> Refusal:
    reasons = Counter(skip.reason for skip in skipped)
    if not any(table.rows for table, _ in tabs):
        return Refusal("That file is empty.")
    if LETTER_GRADE in reasons:
        return Refusal("That sheet has letter grades, such as B+. Change them to numbers first.")
    if not any(frames for _, frames in tabs):
        return Refusal(
            "That file has no header row. Add one that names the columns: "
            "member, title and rating, or Film and then each member."
        )
    seen = "; ".join(
        f"{next(skip.place for skip in skipped if skip.reason == reason)}: {reason}"
        for reason, _ in reasons.most_common(3)
    )
    return Refusal(
        f"I found no ratings in that file{f' ({seen})' if seen else ''}. A sheet needs the "
        "columns member, title and rating, or a column of films and one of scores for each member."
    )
