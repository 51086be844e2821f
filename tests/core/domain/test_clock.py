from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.clock import read_past_day
from core.domain.errors import Refusal

TODAY = date(2027, 1, 2)


@given(
    st.dates(date(1990, 1, 1), TODAY),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%A %d %b %Y", "%d/%m/%Y", "%m/%d/%Y"]),
)
def test_a_day_is_read_rightly_or_asked_about(day, spelling):
    try:
        assert read_past_day(day.strftime(spelling), TODAY) == day
    except Refusal as refusal:
        assert "/" in spelling
        assert f"{day:%d %B %Y}" in str(refusal)


@pytest.mark.parametrize(
    ("text", "day"),
    [("Yesterday", date(2027, 1, 1)), ("14 March", date(2026, 3, 14)), ("2 jan", TODAY)],
)
def test_a_day_without_a_year_is_the_last_such_day(text, day):
    assert read_past_day(text, TODAY) == day


@pytest.mark.parametrize("text", ["March", "2025", "friday", "soon", "31 February", "2099-01-01"])
def test_what_is_no_past_day_is_refused(text):
    with pytest.raises(Refusal):
        read_past_day(text, TODAY)
