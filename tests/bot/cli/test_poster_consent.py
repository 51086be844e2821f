import io

import pytest

from bot import config
from bot.cli.posters import offer_posters, state_of_posters


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_posters_are_off_until_someone_is_there_to_agree(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    offer_posters(config.load())
    assert not config.load().outside.posters
    assert "off until you agree" in state_of_posters(config.load())


@pytest.mark.parametrize(
    ("typed", "allowed", "contact"),
    [("y\nada@example.org\n", True, "ada@example.org"), ("y\n\n", True, ""), ("\n", False, "")],
)
def test_the_answer_is_kept_and_asked_for_once(monkeypatch, capsys, typed, allowed, contact):
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    offer_posters(config.load())
    offer_posters(config.load())
    assert capsys.readouterr().out.count("Fetch posters from Wikipedia?") == 1
    outside = config.load().outside
    assert (outside.posters, outside.contact) == (allowed, contact)


def test_the_setting_overrules_the_answer(monkeypatch, folder):
    config.save_poster_consent(folder, config.PosterConsent(allowed=True))
    monkeypatch.setenv("MATINEE_POSTERS", "false")
    assert not config.load().outside.posters
