from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.errors import Refusal
from core.domain.plans import Series
from core.domain.times import NeedsZone, Unclear, read_time, spell_out, wall_clock

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 1, 5, 15, tzinfo=ZONE).timestamp()  # a Tuesday


def short(moment):
    return f"{wall_clock(moment, ZONE):%y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("friday 8pm", "27-01-08 20:00"),
        ("This FRIDAY at 8.30 p.m.", "27-01-08 20:30"),
        ("8pm thurs", "27-01-07 20:00"),
        ("tuesday 20h15", "27-01-05 20:15"),
        ("next tuesday 8pm", "27-01-12 20:00"),
        ("tomorrow 20:30", "27-01-06 20:30"),
        ("tomorrow 09:30", "27-01-06 09:30"),
        ("tonight 8", "27-01-05 20:00"),
        ("tonight 12:30", "27-01-06 00:30"),
        ("sunday noon", "27-01-10 12:00"),
        ("14 March 19:00", "27-03-14 19:00"),
        ("March the 14th, 7pm", "27-03-14 19:00"),
        ("13/4 20:00", "27-04-13 20:00"),
        ("4/13 20:00", "27-04-13 20:00"),
        ("2027-03-04 20:00", "27-03-04 20:00"),
        ("friday 8pm EST", "27-01-08 20:00"),
        ("4 July 8pm EST", "27-07-04 20:00"),
        ("friday 8pm (PT)", "27-01-08 23:00"),
        ("friday 20:00 UTC", "27-01-08 15:00"),
        ("friday 8pm Los Angeles time", "27-01-08 23:00"),
        ("in 2 hours", "27-01-05 17:00"),
        (f"<t:{NOW + 3600:.0f}:F>", "27-01-05 16:00"),
    ],
)
def test_a_clear_time(text, meant):
    assert short(read_time(text, NOW, ZONE)) == meant


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("friday", ["27-01-08 19:00", "27-01-08 20:00", "27-01-08 21:00"]),
        ("friday 8", ["27-01-08 08:00", "27-01-08 20:00"]),
        ("next friday 8pm", ["27-01-08 20:00", "27-01-15 20:00"]),
        ("3/4 20:00", ["27-03-04 20:00", "27-04-03 20:00"]),
        ("2pm", ["27-01-06 14:00"]),
        ("tuesday 2pm", ["27-01-12 14:00"]),
        ("2 January 8pm", ["28-01-02 20:00"]),
        ("monday 14 march 8pm", ["27-03-14 20:00"]),
        ("14 march 2:30am", ["27-03-14 03:30"]),
    ],
)
def test_an_unclear_or_past_time_is_asked_about(text, offered):
    with pytest.raises(Unclear) as asked:
        read_time(text, NOW, ZONE)
    assert list(map(short, asked.value.candidates)) == offered


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "29 feb 8pm",
        "8pm XST",
        "8pm UTC+2",
        "8pm-10pm",
        "march 8pm",
        "1 jan 2020 8pm",
        "1 jan 9999 8pm",
    ],
)
def test_what_is_no_time_to_come_is_refused(text):
    with pytest.raises(Refusal) as refused:
        read_time(text, NOW, ZONE)
    assert not isinstance(refused.value, Unclear)


def test_in_december_january_is_next_years():
    december = datetime(2026, 12, 20, tzinfo=ZONE).timestamp()
    assert short(read_time("8 January 8pm", december, ZONE)) == "27-01-08 20:00"


def test_a_wall_clock_time_needs_a_zone():
    with pytest.raises(NeedsZone):
        read_time("friday 8pm", NOW, None)


@given(st.integers(1, 300 * 24 * 60))
def test_a_time_that_is_spelt_out_reads_back(minutes):
    moment = int(NOW) + 60 * minutes
    assert read_time(spell_out(moment, ZONE), NOW, ZONE) == moment


WORDS = ["next", "fri", "tonight", "may", "0", "31", "9999", "8pm", "99:99", "1/2", "nan", "²", "-"]


@given(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.text(max_size=20))
def test_any_text_is_a_time_to_come_or_is_refused(text):
    with suppress(Refusal):
        assert read_time(text, NOW, ZONE) > NOW


@pytest.mark.parametrize(
    ("repeat", "first", "second"),
    [
        ("weekly", "2027-01-08", "2027-01-15"),
        ("fortnightly", "2027-01-08", "2027-01-22"),
        ("monthly", "2027-01-08", "2027-02-12"),
        ("monthly", "2027-01-29", "2027-02-26"),
    ],
)
def test_a_series_keeps_its_weekday_and_hour(repeat, first, second):
    start = datetime.fromisoformat(f"{first} 20:00")
    series = Series(1, repeat, start, start.date(), "vote", 1, None)
    assert str(series.next_after(wall_clock(NOW, ZONE))) == f"{second} 20:00:00"
