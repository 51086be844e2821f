"""Files as members bring them."""

import csv
import io
import zipfile

from tests.harness import DATA

ZIP = DATA / "exports" / "letterboxd-made-up.zip"


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue()


def rated(*rows, on="2026-05-01"):
    """Letterboxd's ratings.csv, from titles, years and scores."""
    lines = [
        (on, title, year, f"https://boxd.it/{n}", score)
        for n, (title, year, score) in enumerate(rows)
    ]
    return table("Date,Name,Year,Letterboxd URI,Rating", lines)


def diary(*rows):
    """Letterboxd's reviews.csv, from titles, years, scores, dates and perhaps reviews."""
    lines = [
        ("2026-12-01", title, year, f"https://boxd.it/e{n}", score, "", "".join(review), "", day)
        for n, (title, year, score, day, *review) in enumerate(rows)
    ]
    return table("Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date", lines)


def imdb(*rows):
    """IMDb's export, from ids, titles, years and scores."""
    lines = [(tag, score, "2026-05-01", title, "Movie", year) for tag, title, year, score in rows]
    return table("Const,Your Rating,Date Rated,Title,Title Type,Year", lines)


def zipped(**tables):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        for name, text in tables.items():
            packed.writestr(f"{name}.csv", text)
    return archive.getvalue()
