import pytest

from core.catalog import Catalog
from tests.imdb_files import FILMS, Row, build_catalog

# Near neighbours and odd spellings, on top of the films that every test shares.
MORE = [
    Row(1, "Alien³", 1992, votes=300_000),
    Row(2, "Transformers", 2007, votes=700_000),
    Row(3, "Transformers One", 2024, votes=60_000),
    Row(4, "Fast & Furious", 2009, votes=300_000),
    Row(5, "The Fast and the Furious", 2001, votes=400_000),
    Row(6, "Ice Age: Continental Drift", 2012, votes=200_000),
    Row(7, "National Lampoon's Animal House", 1978, votes=130_000),
    Row(8, "Romeo + Juliet", 1996, votes=250_000),
    Row(9, "Landscape in the Mist", 1988, votes=11_000, original="Topio stin omihli"),
    Row(10, "Harry Potter and the Sorcerer's Stone", 2001, votes=900_000),
    Row(11, "You've Got Mail", 1998, votes=240_000),
    Row(12, "The Hunger Games: Mockingjay - Part 2", 2015, votes=400_000),
    Row(13, "Dead End", 2007),
    Row(14, "Dodgeball: A True Underdog Story", 2004, votes=280_000),
    Row(15, "Crusher Joe: The Movie", 1983, votes=400),
    Row(16, "$", 1971),
    Row(17, '"Crocodile" NOT Dundee*', 1986),
    Row(18, "七人の侍", 1954),
    Row(19, "Rocky Mountain II", 1979, votes=200_000),
    Row(20, "(500) Days of Summer", 2009, votes=500_000),
    Row(21, "Les Vampires", 1915, votes=6000),
    Row(22, "Shawshank", 2011, votes=100),
    Row(23, "E.T. the Extra-Terrestrial", 1982, votes=450_000),
    Row(24, "Knives Outs", 1977, votes=100),
]


@pytest.fixture(scope="package")
def catalog(tmp_path_factory: pytest.TempPathFactory) -> Catalog:
    return Catalog(build_catalog(tmp_path_factory.mktemp("catalog"), FILMS + MORE))
