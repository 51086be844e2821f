"""A film typed in one line with something else: a score and a review, or a friend's name."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, process

from core.club.club import Club
from core.club.finding import recognise
from core.domain import rating_lines
from core.domain.rating_lines import Known, Meaning
from core.domain.titles import name_key

_FOR_SOMEONE = re.compile(r"(.+) for (.+?)\??", re.IGNORECASE)
_NEAR_NAME = 65  # rapidfuzz's ratio: Jamy for Jamie


class ForSomeone(NamedTuple):
    title: str
    name: str


async def read_rating(club: Club, line: str) -> Meaning:
    known = {title: await recognise(club, title) for title in rating_lines.possible_titles(line)}
    return rating_lines.interpret(line, club.scale, known)


async def split_member(club: Club, line: str) -> ForSomeone | None:
    """`Sinners for Jamie` names someone, and `Waiting for Guffman` does not."""
    parts = _FOR_SOMEONE.fullmatch(line)
    if not parts or await recognise(club, line) is Known.EXACTLY:
        return None
    title, name = parts.groups()
    if name.startswith("<@") or name.lower() == "me":
        return ForSomeone(title, name)
    names = [member.name for member in (await club.read.members.roster()).values()]
    is_member = process.extractOne(
        name, names, scorer=fuzz.ratio, processor=name_key, score_cutoff=_NEAR_NAME
    )
    return ForSomeone(title, name) if is_member else None
