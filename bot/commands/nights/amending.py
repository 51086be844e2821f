"""/past-night, late scores, and a host's corrections to a night."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Menu
from bot.cards.wording import day, dotted
from bot.commands.admin.time_zone import offer_time_zone
from bot.commands.nights.controls import guest_form, score_removals
from bot.commands.nights.reveal import reveal_card
from bot.commands.parts import done, undo_button
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm
from core.club import Club, amending, history, nights
from core.domain import limits
from core.domain.clock import read_past_day
from core.domain.records import Member, Review
from core.domain.scores import parse_score

FormScore = Annotated[str, Option(label="Score", hint="4, 4.5, 9/10 or ★★★★½", max_length=24)]


@command("past-night", "Movie night")
async def past_night(
    club: Club,
    caller: Caller,
    film: AnyFilm,
    date: Annotated[str | None, Option("When you watched it: yesterday, or 14 March 2025")] = None,
    picker: Annotated[Member | None, Option("Who chose the film")] = None,
) -> Card:
    """Record a night that the club has had already."""
    when = read_past_day(date, club.today()) if date else None
    change, night = await amending.record(club, caller, film.film, when, picker)
    card = await reveal_card(club, night.id)
    card.blocks = ["It is in /history. Everyone who was there can add their score."]
    card.buttons.append([undo_button(change), *offer_time_zone(club, caller)])
    return card


@command("late score", private=True)
async def late_score(
    club: Club,
    caller: Caller,
    night: int,
    rating: FormScore,
    review: Annotated[str, Option(label="Review", hint="If you like", long=True)] = "",
    spoiler: Annotated[bool, Option(label="It gives something away")] = False,
) -> Card:
    """Add your score to the night."""
    score = parse_score(rating, club.scale)
    change = await amending.add_late_score(club, caller, night, score, Review(review, spoiler))
    return done(change, f"Your {score} is part of that night's verdict.")


@command("amend night", private=True)
async def amend(club: Club, caller: Caller, night: int) -> Card:
    found, film, picker, scores = await history.verdict(club, night)
    nights.require_host(found, caller)
    when = day(found.watched_on) if found.watched_on else None
    forms = {
        "Date": call("date night", night=night, date=when).asking("date"),
        "Picker": call("night picker", night=night).asking("picker"),
        "Score for someone": guest_form(night),
    }
    entered = [
        score.member
        for score in scores
        if score.member.account is None and (score.member.guest or score.viewing.source == "host")
    ]
    managing = offer_time_zone(club, caller)
    if caller.manager:
        remove = call("remove night", night=night)
        managing.append(Button("Remove the night", remove, AfterPress.REPLACED, danger=True))
    return Card(
        f"Correct the night of {film}",
        [dotted(when or "Undated", f"picked by {picker}" if picker else "no picker")],
        "You can enter a score for a guest, or for a member who has no account.",
        buttons=[[Button(label, form) for label, form in forms.items()], managing],
        menus=[Menu("Remove a score…", score_removals(night, entered, AfterPress.REPLACED))],
    )


@command("date night", private=True)
async def date_night(
    club: Club,
    caller: Caller,
    night: int,
    date: Annotated[str, Option(label="Date", hint="14 March 2025", max_length=40)],
) -> Card:
    """When was the film watched?"""
    when = read_past_day(date, club.today())
    return done(await amending.set_date(club, caller, night, when), f"It is dated {day(when)}.")


@command("night picker", private=True)
async def night_picker(
    club: Club,
    caller: Caller,
    night: int,
    picker: Annotated[
        Member | None, Option(label="Picker", hint="Leave it empty for nobody")
    ] = None,
) -> Card:
    """Who chose the film?"""
    change = await amending.set_picker(club, caller, night, picker)
    return done(change, f"It was {picker}'s pick." if picker else "It was nobody's pick.")


@command("score for", private=True)
async def score_for(
    club: Club,
    caller: Caller,
    night: int,
    name: Annotated[str, Option(label="Their name", max_length=limits.NAME_LENGTH)],
    rating: FormScore,
    guest: Annotated[bool, Option(label="A guest, and not one of the club")] = False,
) -> Card:
    """Enter a score for someone."""
    score = parse_score(rating, club.scale)
    change, member = await amending.enter_score(club, caller, night, name, score, guest)
    return done(change, f"{member}'s {score} is entered{', as a guest' if member.guest else ''}.")


@command("remove score", private=True)
async def remove_score(club: Club, caller: Caller, night: int, member: Member) -> Card:
    change = await amending.remove_score(club, caller, night, member)
    return done(change, f"{member}'s score is out of that night.")


@command("remove night", manager=True, private=True)
async def remove_night(club: Club, caller: Caller, night: int) -> Card:
    change = await amending.strike_out(club, caller, night)
    return done(change, "The night is out of the history. Everyone keeps their rating.")
