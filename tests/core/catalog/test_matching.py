import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.catalog import series_key
from core.catalog.spelling import is_numbered
from core.domain.titles import Named, imdb_tag
from tests.core.catalog.conftest import MORE
from tests.imdb_files import FILMS, imdb_id

quick = settings(max_examples=200, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("text", "film"),
    [
        ("lilo and stitch", "Lilo & Stitch (2002)"),
        ("wall-e", "WALL·E (2008)"),
        ("amelie", "Amélie (2001)"),
        ("spiderman", "Spider-Man (2002)"),
        ("Wonder Woman 1984", "Wonder Woman 1984 (2020)"),
        ("1917", "1917 (2019)"),
        ("Moonlight", "Moonlight (2016)"),
        ("Moonlight 2002", "Moonlight (2002)"),
        ("Dune 1984", "Dune (1984)"),
        ("Dune (2021)", "Dune: Part One (2021)"),
        ("Dune 2", "Dune: Part Two (2024)"),
        ("Ex Machina 2015", "Ex Machina (2014)"),
        ("Star Wars", "Star Wars: Episode IV - A New Hope (1977)"),
        ("star wars 5", "Star Wars: Episode V - The Empire Strikes Back (1980)"),
        ("godfather 2", "The Godfather Part II (1974)"),
        ("Back to the Future 3", "Back to the Future Part III (1990)"),
        ("Saw 5", "Saw V (2008)"),
        ("Alien 3", "Alien³ (1992)"),
        ("Terminator 2", "Terminator 2: Judgment Day (1991)"),
        ("Twelve Angry Men", "12 Angry Men (1957)"),
        ("Transformers One", "Transformers One (2024)"),
        ("fast furious", "Fast & Furious (2009)"),
        ("Batman", "Batman (1989)"),
        ("the batman", "The Batman (2022)"),
        ("Matrix, The (1999)", "The Matrix (1999)"),
        ("Sen to Chihiro no Kamikakushi", "Spirited Away (2001)"),
        ("Τοπίο στην Ομίχλη", "Landscape in the Mist (1988)"),
        ("Crusher Joe", "Crusher Joe: The Movie (1983)"),
        (f"https://www.imdb.com/title/{imdb_tag(imdb_id('Heat'))}/?ref_=x", "Heat (1995)"),
    ],
)
def test_a_title_is_exact_however_it_is_spelled(catalog, text, film):
    found = catalog.match(text)
    assert (str(found.candidates[0]), found.sure, found.exact) == (film, True, True)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Glass Onion", "Glass Onion: A Knives Out Mystery"),
        ("Dodgeball", "Dodgeball: A True Underdog Story"),
        ("LOTR: The Two Towers", "The Lord of the Rings: The Two Towers"),
        ("Fellowship of the Ring", "The Lord of the Rings: The Fellowship of the Ring"),
        ("Star Wars: The Empire Strikes Back", "Star Wars: Episode V - The Empire Strikes Back"),
        ("Time Masters (Les Maîtres du temps)", "Time Masters"),
        ("Seven (a.k.a. Se7en) (1995)", "Se7en"),
        ("ET", "E.T. the Extra-Terrestrial"),
        ("Toy Story 1", "Toy Story"),
        ("Ice Age 4: Continental Drift", "Ice Age: Continental Drift"),
        ("Animal House", "National Lampoon's Animal House"),
        ("William Shakespeare's Romeo + Juliet (1996)", "Romeo + Juliet"),
        ("Nosferatu: A Symphony of Horror (1922)", "Nosferatu"),
    ],
)
def test_enough_of_a_title_is_sure_but_not_exact(catalog, text, title):
    found = catalog.match(text)
    assert (found.candidates[0].title, found.sure, found.exact) == (title, True, False)


@pytest.mark.parametrize(
    ("text", "title", "linked"),
    [
        ("Forest Gump", "Forrest Gump", True),
        ("Napolean Dynamite", "Napoleon Dynamite", True),
        ("You Got Mail", "You've Got Mail", True),
        ("Harry Potter and the Philosopher's Stone (2001)", MORE[9].title, True),
        ("Knives Outs", "Knives Out", False),
        ("Siners", "Sinners", False),
        ("Sinners 5", "Sinners", False),
        ("Heat 4", "Heat", False),
        ("Alien 4.5", "Alien", False),
        ("Heat (1950)", "Heat", False),
        ("Toy Story 7", "Toy Story", False),
        ("Rocky Mountain III", "Rocky Mountain II", False),
        ("Hunger Games 2", "The Hunger Games: Mockingjay - Part 2", False),
        ("Wrong Turn 2: Dead End (2007)", "Dead End", False),
        ("Les Vampires: Episode Two (1915)", "Les Vampires", False),
        ("Lord of the Rings", "The Lord of the Rings: The Fellowship of the Ring", False),
        ("Shawshank", "The Shawshank Redemption", False),
        ("napolean", "Napoleon Dynamite", False),
    ],
)
def test_a_guess_is_asked_about_and_only_a_slight_slip_is_linked(catalog, text, title, linked):
    found = catalog.match(text)
    assert (found.candidates[0].title, found.sure, found.exact) == (title, False, False)
    assert catalog.link([Named(text)]) == [found.candidates[0] if linked else None]


@pytest.mark.parametrize("text", ["", "  ", '"', "Our Holiday in Wales", "tt7654321", "a OR b*"])
def test_what_is_no_film_has_no_candidates(catalog, text):
    assert catalog.match(text) == ([], False, False)


def test_remakes_are_offered_after_the_likeliest(catalog):
    assert [entry.year for entry in catalog.match("Frankenstein").candidates] == [2025, 1931]


def test_every_film_finds_itself_in_a_list_longer_than_a_batch(catalog):
    films = (FILMS + MORE) * 4
    links = catalog.link([Named(film.title, film.year) for film in films])
    assert [entry.imdb_id for entry in links] == [film.imdb_id for film in films]


@quick
@given(
    st.sampled_from([f for f in FILMS if len(f.title) > 5 and not is_numbered(f.title)]), st.data()
)
def test_a_film_is_offered_whichever_letter_is_dropped(catalog, film, data):
    place = data.draw(st.integers(0, len(film.title) - 1))
    found = catalog.match(film.title[:place] + film.title[place + 1 :])
    assume(not found.exact)  # "Aliens" without its "s" is another film.
    assert film.imdb_id in [entry.imdb_id for entry in found.candidates]


PIECES = [*"\"'*^:()[]{}+-,\\ \x00\ud800½ß", "NEAR", " OR ", "the ", " 1", " 1984", "dune", "'s "]


@quick
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_only_text(catalog, text):
    found = catalog.match(text)
    assert len(catalog.complete(text)) <= 25
    assert found.sure or not found.exact
    if found.sure:
        assert catalog.link([Named(text)]) == found.candidates[:1]
    assert len(catalog) == len(FILMS + MORE)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("", "The Shawshank Redemption (1994)"),
        ("f", "Forrest Gump (1994)"),
        ("the m", "The Matrix (1999)"),
        ("matr", "The Matrix (1999)"),
        ("spiderm", "Spider-Man (2002)"),
        ("batman", "Batman (1989)"),
        ("two tow", "The Lord of the Rings: The Two Towers (2002)"),
        ("lotr", "The Lord of the Rings: The Fellowship of the Ring (2001)"),
        ("dune 19", "Dune (1984)"),
        ("nosferatu (19", "Nosferatu (1922)"),
        ("godfather 2", "The Godfather Part II (1974)"),
        ("forest gump", "Forrest Gump (1994)"),
        ('"crocodile" NOT', '"Crocodile" NOT Dundee* (1986)'),
        ("七人", "七人の侍 (1954)"),
        ("$", "$ (1971)"),
    ],
)
def test_completion_goes_by_fit_and_fame(catalog, text, first):
    assert str(catalog.complete(text)[0]) == first


@pytest.mark.parametrize("text", ["", "t"])
@pytest.mark.parametrize("limit", [0, 3])
def test_completion_keeps_to_its_limit_without_repeats(catalog, text, limit):
    offered = catalog.complete(text, limit)
    assert len(offered) == len(set(offered)) == limit


def test_series_share_a_key_that_no_other_has():
    series = [
        ["Toy Story", "Toy Story 3"],
        ["The Godfather", "The Godfather Part II"],
        ["The Lord of the Rings: The Two Towers", "The Lord of the Rings: The Return of the King"],
        ["Harry Potter and the Goblet of Fire", "Harry Potter and the Deathly Hallows: Part 2"],
        ["The Terminator", "Terminator 2: Judgment Day"],
        ["Dune", "Dune: Part Two"],
        ["Beauty and the Beast"],
        ["Beauty"],
        ["1917"],
        ["$"],
    ]
    keys = [{series_key(title) for title in titles} for titles in series]
    assert [len(each) for each in keys] == [1] * len(series)
    assert len(set().union(*keys)) == len(series)
