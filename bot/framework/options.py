"""From an option's text to its value, and suggestions while it is being typed."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from rapidfuzz import fuzz, process

from bot.cards.card import AfterPress, Button, Call, Card, Channel, mistake
from bot.framework.command import Caller, Option, Parameter, Suggestion, as_text
from core.club import finding, members
from core.club.club import Club
from core.club.finding import Found
from core.domain.errors import Refusal
from core.domain.facts import GENRES
from core.domain.records import NEW, Film, Member
from core.domain.titles import name_key, split_year

SUGGESTIONS = 25
_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")
_CHANNEL = re.compile(r"<#([0-9]{1,18}|[1-8][0-9]{18})>")

AnyFilm = Annotated[Found, Option("A title, with its year if need be, or an IMDb link")]
OwnFilm = Annotated[Film, Option("One of this server's films", own=True)]
Someone = Annotated[Member | None, Option("A name or a mention. You, if left out")]
Genre = Annotated[str | None, Option("Only films of this genre", choices=GENRES)]


class UnknownMember(Refusal):
    """`candidates` has, for each likely member, the option's whole text with them in it."""

    def __init__(self, typed: str, candidates: dict[str, str]) -> None:
        ending = "Did you mean one of these?" if candidates else "Try an @mention."
        super().__init__(f"I don't know anyone called “{typed}” here. {ending}")
        self.candidates = candidates


async def convert(club: Club, caller: Caller, parameter: Parameter, text: str) -> object:
    kind, option = parameter.kind, parameter.option
    if kind is Found:
        return await finding.find(club, text)
    if kind is Film:
        return await _own_film(club, text) if option.own else (await finding.find(club, text)).film
    if kind is Member:
        return await find_member(club, caller, text)
    if kind == list[Member]:
        return await _members(club, caller, text)
    if kind is bool:
        return text == "1"
    if kind is Channel:
        if mention := _CHANNEL.fullmatch(text):
            return Channel(int(mention[1]))
        raise Refusal(f"For {parameter.name}, choose a channel.")
    if kind == list[int]:
        return [_number(parameter._replace(kind=int), part) for part in text.split(",")]
    if kind in (int, float):
        return _number(parameter, text)
    if option.choices:
        for choice in option.choices:
            if name_key(choice) == name_key(text):
                return choice
        raise Refusal(f"For {parameter.name}, choose one of: {', '.join(option.choices)}.")
    return text


def ask(doubt: Refusal, call: Call, option: str, answers: Iterable[tuple[str, str]]) -> Card:
    """A question whose buttons repeat the call, each with another (label, text) for the option."""
    buttons = [
        Button(label, call._replace(options={**call.options, option: text}), AfterPress.CLOSED)
        for label, text in answers
    ]
    return mistake(str(doubt), *buttons)


def which_film(unsure: finding.Unsure, call: Call, option: str) -> Card:
    answers = [(label, as_text(film)) for film, label in unsure.candidates.items()]
    return ask(unsure, call, option, answers)


def has_suggestions(parameter: Parameter) -> bool:
    return bool(parameter.option.complete) or parameter.kind in (Found, Film, Member, list[Member])


async def suggest(club: Club, parameter: Parameter, text: str) -> list[Suggestion]:
    if parameter.option.complete:
        return await parameter.option.complete(club, text)
    if parameter.kind in (Found, Film):
        films = await finding.suggest(club, text, SUGGESTIONS - 1, parameter.option.own)
        return film_suggestions(films, "" if parameter.option.own else text)
    if parameter.kind in (Member, list[Member]):
        return await _member_suggestions(club, text, several=parameter.kind is not Member)
    return [
        Suggestion(c, c) for c in parameter.option.choices if c.lower().startswith(text.lower())
    ]


def film_suggestions(films: Mapping[Film, str], typed: str) -> list[Suggestion]:
    """Labels read back as the same film, because Discord sometimes sends them for the value."""
    suggestions = [Suggestion(label, as_text(film)) for film, label in films.items()]
    if suggestions and typed:
        new = as_text(Film(NEW, *split_year(typed)))
        suggestions.append(Suggestion(new, new))
    return suggestions


async def _own_film(club: Club, text: str) -> Film:
    try:
        found = await finding.find(club, text)
    except finding.Unsure as unsure:
        unsure.candidates = {
            film: label for film, label in unsure.candidates.items() if film.id != NEW
        }
        if unsure.candidates:
            raise
    else:
        for film in (found.film, *found.others):
            if film.id != NEW:
                return film
    raise Refusal(f"This server has no film called “{text}”.")


def _number(parameter: Parameter, text: str) -> float:
    low, high = parameter.option.between or (0, 2**63 - 1)
    try:
        number: float = parameter.kind(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        whole = "whole " if parameter.kind is int else ""
        raise Refusal(f"For {parameter.name}, give a {whole}number from {low:g} to {high:g}.")
    return number


async def member_of_account(
    caller: Caller, roster: dict[int, Member], account: int
) -> Member | None:
    for member in roster.values():
        if member.account == account:
            return member
    name = caller.name if account == caller.account else await caller.name_of(account)
    return Member(NEW, name, account) if name else None


async def find_member(club: Club, caller: Caller, text: str) -> Member:
    return await _member(caller, await members.roster(club), text)


async def _member(caller: Caller, roster: dict[int, Member], text: str) -> Member:
    if mention := _MENTION.fullmatch(text):
        if member := await member_of_account(caller, roster, int(mention[1])):
            return member
        raise Refusal("That mention is not of a person on this server.")
    if (id := finding.read_stored_reference(text)) is not None:
        if id not in roster:
            raise Refusal("That member is not on this server any more.")
        return roster[id]
    known = list(roster.values())
    if caller.member.id == NEW and all(name_key(m.name) != name_key(caller.name) for m in known):
        known.append(caller.member)
    for same in (str, name_key):
        if len(named := [member for member in known if same(member.name) == same(text)]) == 1:
            return named[0]
    close = process.extract(
        text,
        [member.name for member in known],
        scorer=fuzz.WRatio,
        processor=name_key,
        score_cutoff=60,
    )
    raise UnknownMember(text, {known[place].name: as_text(known[place]) for _, _, place in close})


async def _members(club: Club, caller: Caller, text: str) -> list[Member]:
    """Mentions, and names between commas. Plain spaces do too, if every word is a name."""
    roster = await members.roster(club)
    keys = {name_key(member.name) for member in roster.values()}
    parts = []
    for part in filter(None, map(str.strip, _MENTION.sub(r",\g<0>,", text).split(","))):
        words = part.split()
        parts += (
            words if name_key(part) not in keys and keys >= set(map(name_key, words)) else [part]
        )
    chosen = []
    for place, part in enumerate(parts):
        try:
            chosen.append(await _member(caller, roster, part))
        except UnknownMember as unknown:
            for name, found in unknown.candidates.items():
                unknown.candidates[name] = ",".join([*parts[:place], found, *parts[place + 1 :]])
            raise
    return list(dict.fromkeys(chosen))


async def _member_suggestions(club: Club, text: str, several: bool) -> list[Suggestion]:
    before, comma, last = text.rpartition(",") if several else ("", "", text)
    key, prefix = name_key(last), f"{before}, " if comma else ""
    names = [member.name for member in (await members.roster(club)).values()]
    names = sorted(
        (name for name in names if key in name_key(name) and name not in before.split(", ")),
        key=lambda name: (not name_key(name).startswith(key), name.casefold()),
    )
    return [Suggestion(prefix + name, prefix + name) for name in names[:SUGGESTIONS]]
