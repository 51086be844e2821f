import pytest

from bot.chat.logins import pause_before_login
from tests.harness import NEW_YEAR


@pytest.mark.parametrize("seconds_alive", [1, 11, 60, 200, 400])
def test_no_crash_loop_comes_near_a_thousand_logins_a_day(tmp_path, seconds_alive):
    now, pauses = NEW_YEAR, []
    while now < NEW_YEAR + 86_400:
        pauses.append(pause_before_login(tmp_path / "logins.txt", now))
        now += pauses[-1] + seconds_alive
    assert len(pauses) < 500
    assert pauses[:10] == [0] * 10
    assert pause_before_login(tmp_path / "logins.txt", now + 3600) == 0


def test_a_start_that_cannot_be_counted_waits(tmp_path):
    assert pause_before_login(tmp_path / "missing" / "logins.txt", NEW_YEAR) == 180
