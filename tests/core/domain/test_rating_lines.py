import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.rating_lines import Known, Meaning, Reading, interpret, possible_titles

TITLES = [
    "Sinners",
    "Toy Story",
    "Toy Story 3",
    "Apollo",
    "Apollo 13",
    "Terminator",
    "Terminator 2: Judgment Day",
    "2 Fast 2 Furious",
    "M3GAN",
    "M3GAN 2.0",
    "Fahrenheit",
    "Fahrenheit 9/11",
    "8½",
    "Dune part 2",
    "Kill Bill: Vol. 1",
    "Five Star Final",
    "Ice Age",
    "Ice Age the meltdown",
]


def meaning(line, titles=TITLES):
    return interpret(line, 5, {t: Known.EXACTLY for t in possible_titles(line) if t in titles})


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("Sinners 4 loved it", ("Sinners", "4", "loved it")),
        ("Sinners 4.5! Saw it 2 times", ("Sinners", "4.5", "Saw it 2 times")),
        ("Sinners - 4 - wow", ("Sinners", "4", "wow")),
        ("Sinners 5 🔥", ("Sinners", "5", "🔥")),
        ("Sinners 9 / 10 wow", ("Sinners", "9 / 10", "wow")),
        ("Sinners★★★★½ wow", ("Sinners", "★★★★½", "wow")),
        ("Sinners 3 1/2", ("Sinners", "3.5")),
        ("Sinners four and a half stars", ("Sinners", "4.5 stars")),
        ("Sinners half a star", ("Sinners", "0.5 stars")),
        ("Sinners eight out of ten", ("Sinners", "8/10")),
        ("Toy Story 3 4 wow", ("Toy Story 3", "4", "wow")),
        ("Unheard Of 2 (2010) 4", ("Unheard Of 2 (2010)", "4")),
        ("Unheard 2 of it (as typed) 4", ("Unheard 2 of it (as typed)", "4")),
        ("Unheard Of 4.5 wow", ("Unheard Of", "4.5", "wow")),
        ("[#12] · 4 wow", ("[#12]", "4", "wow")),
        ("Apollo 13", ("Apollo 13",)),
        ("Fahrenheit 9/11", ("Fahrenheit 9/11",)),
        ("Dune part 2", ("Dune part 2",)),
        ("Rogue One", ("Rogue One",)),
        ("Da 5 Bloods", ("Da 5 Bloods",)),
    ],
)
def test_lines_with_one_meaning(line, reading):
    assert meaning(line) == Meaning([Reading(*reading)])


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("M3GAN 2.0", [("M3GAN", "2.0"), ("M3GAN 2.0",)]),
        ("Toy Story 3 wow", [("Toy Story", "3", "wow"), ("Toy Story 3", None, "wow")]),
        ("Ice Age 2 the meltdown", [("Ice Age", "2", "the meltdown"), ("Ice Age 2 the meltdown",)]),
        (
            "Terminator 2 jugment 5",
            [("Terminator", "2", "jugment 5"), ("Terminator 2 jugment", "5")],
        ),
        ("Unheard 4 wow", [("Unheard", "4", "wow"), ("Unheard 4 wow",)]),
        ("Sinners 8.5 wow", [("Sinners", "8.5/10", "wow")]),
        ("Sinners 85", [("Sinners", "85/100"), ("Sinners 85",)]),
        ("Sinners 11/10", []),
    ],
)
def test_lines_that_are_asked_about(line, readings):
    assert meaning(line).question
    assert meaning(line).readings == [Reading(*reading) for reading in readings]


@given(
    st.sampled_from(TITLES),
    st.sampled_from(["0", "3", "4.5", "4,5", "9/10", "90%", "★★★"]),
    st.sampled_from(["", "loved it", "Not bad at all", "saw it 2 times"]),
)
def test_what_was_meant_is_taken_or_offered(title, score, review):
    meant, read = Reading(title, score, review), meaning(f"{title} {score} {review}".strip())
    assert read == Meaning([meant]) or (read.question and meant in read.readings)


@given(
    st.lists(
        st.sampled_from(
            [
                *TITLES,
                *[
                    "1",
                    "4",
                    "8",
                    "4.5",
                    "9/10",
                    "-",
                    "·",
                    "!",
                    "★",
                    "½",
                    "²",
                    "0/0",
                    "stars",
                    "wow",
                ],
            ]
        )
    )
)
def test_any_line_has_a_reading_or_a_question(words):
    for titles in (TITLES, []):
        read = meaning(" ".join(words), titles)
        assert read.question or len(read.readings) == 1
