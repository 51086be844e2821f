"""Each table is covered by /forget, Undo, the export and the privacy page, or is exempt and why.

A new table fails here until it has been thought about.
"""

from pathlib import Path

import pytest

PRIVACY_PAGE = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text("utf-8")

# These hold nothing of any person, so neither /forget nor the privacy page has to reach them.
IMPERSONAL = {
    "server": "its settings",
    "film": "titles, which go once nothing points at them",
    "film_alias": "former titles",
    "dropped_poster": "IMDb ids",
    "night_card": "where a message is",
    "night_event": "the id of a scheduled event",
    "night_note": "which reminders have gone out",
    "site_pause": "how long a site has asked the bot to wait",
}

ON_THE_PRIVACY_PAGE = {
    "member": "Your account's number",
    "member_alias": "sheet names linked to you",
    "viewing": "Your viewings",
    "unrated": "When you took back a rating",
    "sealed": "A sealed score",
    "night_guess": "The bot's guesses about you",
    "night": "Nights that you hosted or picked",
    "plan": "Nights that you hosted or picked",
    "series": "Nights that you hosted or picked",
    "attendance": "In, Maybe or Out",
    "nomination": "suggestions and ticks in a vote",
    "vote": "suggestions and ticks in a vote",
    "turn": "Your place in the turns",
    "subscriber": "Whether you want pings",
    "watchlist": "A watchlist that you imported",
    "answer": '"Not for me" and "Not seen"',
    "feed": "Your Letterboxd name",
    "feed_health": "how reading its feed has gone",
    "job": "stops your feed",
    "feed_entry": "each feed entry",
    "corrected_file": "how a file was read",
    "correction": "how a file was read",
    "change": "for Undo",
    "change_row": "for Undo",
    "stash": "The text behind a button",
    "forgotten": "each request leaves one line",
}

NOT_FORGOTTEN = {"forgotten": "it is what keeps them forgotten"}

NOT_UNDONE = {
    "they are the undo record": ["change", "change_row"],
    "/forget is final": ["forgotten"],
    "what is in Discord cannot be unsaid": ["night_card", "night_event", "night_note", "stash"],
    "they follow from the rest": ["job", "feed_health", "site_pause"],
}

# tests/history checks that they read back.
EXPORTED = [
    *("server", "member", "member_alias", "film", "film_alias"),
    *("night", "viewing", "watchlist"),
]

NOT_EXPORTED = {
    "secret, or one member's alone": ["sealed", "vote", "answer", "unrated"],
    "the bot's guesses are not the club's history": ["night_guess"],
    "arrangements, which are made again after a move": [
        *("series", "plan", "attendance", "nomination", "turn", "subscriber"),
        *("feed", "feed_health", "feed_entry", "dropped_poster"),
    ],
    "about a file, not the club": ["corrected_file", "correction"],
    "the bot's own notes": [
        *("change", "change_row", "forgotten", "job", "site_pause", "stash"),
        *("night_card", "night_event", "night_note"),
    ],
}


@pytest.fixture
def relations(clubs):
    return clubs.database.relations


@pytest.fixture
def tables(relations):
    return sorted(table for table in relations.defaults if not table.startswith("sqlite_"))


def exempt(reasons):
    return [table for tables in reasons.values() for table in tables]


def test_forget_reaches_whatever_is_personal(relations, tables):
    keys = [*relations.to("member"), *relations.account_columns()]
    theirs = {key.table for key in keys if key.owned} - {"member"}
    hanging_on = {key.table for key in relations.references if key.owned and key.parent in theirs}
    reached = {key.table for key in keys} | hanging_on
    assert sorted([*reached, *IMPERSONAL, *NOT_FORGOTTEN]) == tables


def test_undo_reaches_whatever_a_member_changes(relations, tables):
    assert sorted([*relations.undoable, *exempt(NOT_UNDONE)]) == tables


def test_the_export_has_whatever_is_the_clubs(tables):
    assert sorted([*EXPORTED, *exempt(NOT_EXPORTED)]) == tables


def test_the_privacy_page_has_whatever_is_personal(tables):
    assert sorted([*ON_THE_PRIVACY_PAGE, *IMPERSONAL]) == tables
    assert [words for words in ON_THE_PRIVACY_PAGE.values() if words not in PRIVACY_PAGE] == []


def test_a_server_takes_its_rows_with_it(relations, tables):
    owned = {key.table for key in relations.to("server") if key.owned}
    assert set(tables) - owned == {"server", "change_row", "forgotten", "site_pause"}
