"""The one way to run a command: rights, options, privacy and errors are all dealt with here."""

import logging
import re

from bot import commands
from bot.cards.card import Button, Call, Card, Upload, mistake
from bot.cards.layout import turn_to
from bot.commands.data import claiming
from bot.framework import options
from bot.framework.command import LONGEST_OPTION, Caller, Command, Suggestion
from core.club import Club, Clubs, members, presence
from core.club.finding import Unsure
from core.domain.errors import Fault, Refusal
from core.domain.titles import tidy

log = logging.getLogger(__name__)


async def dispatch(clubs: Clubs, server: int, caller: Caller, call: Call) -> Card:
    """Always gives a card, on the page that was asked for."""
    try:
        command = permitted(caller, call)
        club = await clubs.club(server)
        await presence.note_use(club)
        member = await members.recognise(club, caller.account, caller.name)
        caller = caller._replace(member=member, page_number=call.page)
        card = await _run(club, caller, command, call)
        card.private |= command.private
        if command.section and command.run is not claiming.iam:
            await claiming.offer(club, caller, card)
        return _owned(turn_to(card, call.page), caller.account)
    except Exception as error:
        return explain(error, f"/{call.name} on server {server}")


def permitted(caller: Caller, call: Call) -> Command:
    """The call's command, if it is theirs to run."""
    command = commands.named(call.name)
    if command.for_managers and not caller.manager:
        raise Refusal("That takes the Manage Server permission.")
    if call.owner not in (0, caller.account):
        raise Refusal("That button is someone else's.")
    return command


async def prefilled(clubs: Clubs, server: int, caller: Caller, call: Call) -> Call:
    """The call, with all that its form opens with."""
    prefill = permitted(caller, call).prefill
    if prefill is None:
        return call
    club = await clubs.club(server)
    member = await members.recognise(club, caller.account, caller.name)
    return call.adding(
        {**await prefill(club, caller._replace(member=member), call), **call.options}
    )


def explain(error: Exception, doing: str) -> Card:
    """A true, short answer for the member, and a line for the operator if it is their matter."""
    if isinstance(error, Refusal):
        return mistake(str(error))
    if isinstance(error, Fault):
        log.error("%s: %s (%s)", doing, error, error.__cause__)
        return mistake(f"{error} Please tell whoever runs the bot.")
    log.error("%s failed", doing, exc_info=error)
    return mistake("Something went wrong on my side. It is in the log for whoever runs the bot.")


async def complete(
    clubs: Clubs, server: int, command: Command, option: str, text: str
) -> list[Suggestion]:
    try:
        club, parameter = await clubs.club(server), command.parameters[option]
        return await options.suggest(club, parameter, tidy(text[:LONGEST_OPTION]))
    except Exception as error:
        explain(error, f"Completing /{command.name} on server {server}")
        return []


def _owned(card: Card, account: int) -> Card:
    def owned(button: Button) -> Button:
        if button.mine or card.private:
            return button._replace(call=button.call._replace(owner=account))
        return button

    return card.with_buttons(owned)


def _tidy_lines(text: str) -> str:
    lines = "\n".join(tidy(line) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


async def _run(club: Club, caller: Caller, command: Command, call: Call) -> Card:
    values: dict[str, object] = {}
    name = ""
    try:
        for name, parameter in command.parameters.items():
            text = call.options.get(name, "")
            if len(text) > (longest := parameter.option.longest):
                raise Refusal(f"That is too long: {name} can have {longest} characters.")
            if parameter.kind is Upload and call.upload:
                values[name] = call.upload
            elif text := (_tidy_lines(text) if parameter.option.long else tidy(text)):
                values[name] = await options.convert(club, caller, parameter, text)
            elif parameter.required:
                raise Refusal(f"That needs a {name}: {command.usage}")
    except Unsure as unsure:
        return options.which_film(unsure, call, name)
    except options.UnknownMember as unknown:
        return options.ask(unknown, call, name, unknown.candidates.items())
    return await command.run(club, caller, **values)
