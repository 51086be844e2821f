"""The catalogue's tables. A change here, or in what is stored, needs a new `FORMAT`."""

from enum import IntEnum

FORMAT = 6

SCHEMA = """
-- Every format has these columns, so that any version can tell where to rebuild from.
CREATE TABLE edition (format INTEGER, stamp REAL, source TEXT, films INTEGER);

-- `place` counts from the most famous film, so the first rows of any search are the likeliest.
CREATE TABLE film (
    place INTEGER PRIMARY KEY, imdb_id INTEGER, title TEXT, original TEXT, year INTEGER,
    minutes INTEGER, genres INTEGER, rating REAL, votes INTEGER, fame INTEGER, kind INTEGER,
    feature INTEGER, series INTEGER, director INTEGER
);
CREATE UNIQUE INDEX film_by_id ON film (imdb_id);

CREATE TABLE well_known (place INTEGER PRIMARY KEY);

-- A typo leaves one end of a key intact, and its size nearly so: hence the two orders.
CREATE TABLE name (
    size INTEGER, key TEXT, place INTEGER, role INTEGER, backwards TEXT,
    PRIMARY KEY (size, key, place)
) WITHOUT ROWID;

CREATE VIRTUAL TABLE search USING fts5 (
    keys, words, content='', columnsize=0, detail=column, prefix='1 2 3', tokenize=ascii
);

-- When the directors' files were read. No row if they never were.
CREATE TABLE directors_read (stamp REAL);

-- `billing` is 0 for a film's first director.
CREATE TABLE credit (
    director INTEGER, imdb_id INTEGER, billing INTEGER, PRIMARY KEY (director, imdb_id)
) WITHOUT ROWID;

-- `place` counts from the director whose films are the most famous. `number` is IMDb's.
CREATE TABLE director (place INTEGER PRIMARY KEY, number INTEGER UNIQUE, name TEXT);

CREATE VIRTUAL TABLE director_search USING fts5 (
    words, content='', columnsize=0, detail=column, prefix='1 2', tokenize=ascii
);
"""
# Quicker to make once the table is full.
BACKWARDS_INDEX = "CREATE INDEX name_backwards ON name (size, backwards)"


class Role(IntEnum):
    """What a key is to its film."""

    TITLE = 0
    # "Terminator 2" for "Terminator 2: Judgment Day", and "Dune" for "Dune: Part One".
    SHORT_TITLE = 1
    HEAD = 2
    TAIL = 3
