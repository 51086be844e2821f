"""Every picture draws whatever it is given, and says in words what it shows."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot import charts
from bot.charts import Cover, Face, Score, Vote, fonts, style, text
from tests.wikimedia import RED, picture

AWKWARD = ["", "🎃", "山田 太郎", "محمد علي", "a\nb\0c\ud800", "W" * 300, "𝓐𝓭𝓪 ☆"]


def opened(chart):
    return Image.open(io.BytesIO(charts.encode(chart)))


def where(image, colour):
    """The box round all that has the colour."""
    bands = [
        band.point(lambda level, wanted=wanted: 255 * (abs(level - wanted) < 4)).convert("1")
        for band, wanted in zip(image.split(), colour, strict=True)
    ]
    return Image.composite(bands[0], Image.new("1", image.size), bands[1]).getbbox()


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
def test_any_name_can_be_drawn_in_every_chart(name):
    cover, face, score = Cover(name, 1999), Face(name), Score(0.7, "3.5")
    hung = [charts.Hung(cover, "3.5", 1)]
    for chart in (
        cover,
        face,
        charts.Reveal(cover, score, 5, [Vote(face, score, score)], score, face, "No. 1"),
        charts.Wall(name, hung, name),
        charts.Biases(
            name, [charts.Bias(face, 0.1, "+0.10"), charts.Bias(cover, 0)], "Low", "High"
        ),
        charts.Grid([face], [cover], [[charts.Cell("100.0", 1, rated=False)]]),
        charts.RecapPage(name, name, face, films=hung, awards=[charts.Award("Best", face, name)]),
        charts.Histogram(name, [0, 1], 5),
        charts.Scatter(name, [(0, 1)], 7, name, name),
    ):
        assert opened(chart).format == {"jpg": "JPEG", "png": "PNG"}[charts.extension(chart)]
        assert name in chart.description


def test_a_cover_is_the_poster_or_else_a_tile_of_its_own(tmp_path):
    assert opened(Cover("Heat", 1995, picture())).getpixel((120, 9)) == pytest.approx(RED, abs=3)
    tile = charts.encode(Cover("Heat", 1995))
    assert charts.encode(Cover("Heat", 1995, tmp_path / "deleted.jpg")) == tile
    assert charts.encode(Cover("Heat", 1995, b"not a picture")) == tile
    wordless = {Cover("Heat", year).image(36, 54).tobytes() for year in range(1970, 2000)}
    assert len(wordless) == 30


@pytest.mark.parametrize(
    ("name", "initials"),
    [
        ("Jed", "Je"),
        ("ada king lovelace", "AL"),
        ("山田 太郎", "山"),
        ("𝓐𝓭𝓪 🎬", "Ad"),
        ("_", "?"),
        ("m01", "M1"),
        ("m21", "M21"),
        ("Player 12", "P12"),
        ("ada_92", "Ad"),
    ],
)
def test_initials(name, initials):
    assert Face(name).initials == initials


def test_faces_stand_at_their_scores_and_ties_stack():
    colours = [ImageColor.getrgb(name) for name in ("red", "lime", "blue")]
    votes = [
        Vote(Face("", picture(colour)), Score(share, ""))
        for colour, share in zip(colours, (0.5, 0.5, 1), strict=True)
    ]
    # With so many more at nought there is no list of names, so each face is drawn once.
    votes += [Vote(Face(""), Score(step / 100, "")) for step in range(30)]
    image = charts.Reveal(Cover("Heat"), Score(0.6, "3"), 5, votes).draw().image
    low, high, best = (where(image, colour) for colour in colours)
    assert (low[0] + low[2]) / 2 == (high[0] + high[2]) / 2 == pytest.approx(style.WIDTH / 2, abs=1)
    assert high[1] < low[1] == best[1]
    assert best[0] > 0.8 * style.WIDTH


@pytest.mark.parametrize("members", [1, 12, 27, 40])
def test_a_reveal_of_any_size_names_everyone_and_fits_a_phone(members):
    votes = [Vote(Face(f"Member {n}"), Score(0.8, "4"), Score(0.7, "3.5")) for n in range(members)]
    reveal = charts.Reveal(Cover("Heat"), Score(0.8, "4.00"), 5, votes, Score(0.7, "3.5"))
    assert reveal.draw().image.height < 1.7 * style.WIDTH
    assert reveal.description.count("Member") == members


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("Wil éЖ:", max_size=80), st.integers(60, 400), st.integers(1, 3))
def test_wrapped_text_stays_in_its_room(words, room, most):
    lines = text.wrap(words, style.BODY, room, most)
    assert len(lines) <= most
    assert all(text.measure(line, style.BODY) <= room for line in lines)


def test_a_cut_title_keeps_its_last_word():
    assert text.fit("Friday the Thirteenth Part VIII", style.BODY, 250).endswith("… VIII")


def test_emoji_are_left_out_unless_they_are_the_whole_name():
    assert fonts.drawable("Νίκος 🎬️ 8½") == "Νίκος 8½"
    assert fonts.drawable("🎃🎃") == "Jack-O-Lantern"
