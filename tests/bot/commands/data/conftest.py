import pytest


@pytest.fixture
def history(query):
    """A member's viewings of a film as (score, date, review), earliest first."""

    def viewings(name, title):
        return query(
            f"""SELECT score, watched_on, review FROM viewing
            JOIN member ON member.id = member JOIN film ON film.id = film
            WHERE name = '{name}' AND title = '{title}' ORDER BY given_at, revision, viewing.id"""
        )

    return viewings


@pytest.fixture
def nights(query):
    """The revealed nights as (title, date, picker, {member: score})."""

    def revealed():
        scores = query("SELECT night, name, score FROM viewing JOIN member ON member.id = member")
        return [
            (*night, {name: score for of, name, score in scores if of == id})
            for id, *night in query(
                """SELECT night.id, title, watched_on, name FROM night
                JOIN film ON film.id = film LEFT JOIN member ON member.id = picker
                WHERE night.state = 'revealed' ORDER BY title, watched_on"""
            )
        ]

    return revealed
