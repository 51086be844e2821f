"""One person's export from Letterboxd, IMDb, Criticker, TMDB or MovieLens."""

import re
from functools import cache
from typing import NamedTuple

from core.domain.errors import Refusal
from core.domain.titles import name_key
from core.files.contents import Contents
from core.files.reader.cells import imdb_id_in, is_blank
from core.files.reader.findings import Choices, Findings, Mention
from core.files.reader.frames import Column, Frame
from core.files.reader.gathering import gather
from core.files.reader.labels import Role
from core.files.reader.scales import chosen_scale
from core.files.reader.tables import check_ratings


class Site(NamedTuple):
    """Columns go by their `name_key`. Of several, the first that the file has is taken."""

    name: str
    scale: float
    told_by: str
    score: str
    dates: str = ""
    zero_is_a_score: bool = False


_SITES = [
    Site("Letterboxd", 5, "name letterboxduri", "rating", "watcheddate date"),
    Site("Letterboxd", 5, "title imdbid rating watcheddate", "rating", "watcheddate"),
    Site("Letterboxd", 10, "title rating10", "rating10", "watcheddate"),
    Site("IMDb", 10, "const title", "yourrating yourated", "daterated created"),
    Site("TMDB", 10, "tmdbid name type", "yourrating", "daterated"),
    Site("MovieLens", 5, "movieid imdbid tmdbid title", "rating"),
    Site("Criticker", 100, "minireview", "score rating", "daterated", True),
]

# IMDb translates its types, but the stems are much the same in all its languages.
_NOT_FILMS = {
    "episode": re.compile("episod|folge|capitulo|एपिसोड"),
    "series": re.compile("^tv$|^(?!.*(mini|मिनी)).*(seri|podcast|सीरी)"),
    "game": re.compile("game|jeu|juego|jogo|gioco|videospiel|गेम"),
}


def read_export(frames: list[Frame], choices: Choices) -> Contents | None:
    """None if the tables are not a person's export."""
    sites = [_site(frame) for frame in frames]
    if not sites or (site := sites[0]) is None or None in sites:
        return None
    if sum(not _is_watchlist(frame, site) for frame in frames if frame.table.is_tab) > 1:
        return None  # several people's, a tab each
    findings = Findings(choices, members=[""])
    if chosen_scale(choices) not in (None, site.scale):
        findings.skip("the scale given", f"{site.name} is always out of {site.scale:g}")
    for frame in frames:
        _read_rows(frame, site, findings)
    contents = Contents(f"{site.name} export", personal=True, scale=site.scale)
    gather(findings, contents, zeros_are_blanks=not site.zero_is_a_score)
    if not contents.ratings and not contents.watchlist:
        reasons = ", ".join(sorted({skip.reason for skip in contents.skipped})) or "no rows"
        raise Refusal(f"That {site.name} export has no rated films in it ({reasons}).")
    if not contents.ratings:
        contents.kind = f"{site.name} watchlist"
    return contents


def _site(frame: Frame) -> Site | None:
    site = next((s for s in _SITES if set(s.told_by.split()) <= frame.by_heading.keys()), None)
    # A club may have started its sheet from someone's export.
    if site is None or frame.first(Role.MEMBER):
        return None
    added = [c for c in frame.columns if c.label.hint in (None, Role.RATING) and not c.label.role]
    return site if sum(column.holds_scores for column in added) < 2 else None


def _column(frame: Frame, keys: str) -> Column | None:
    return next(filter(None, map(frame.by_heading.get, keys.split())), None)


def _is_watchlist(frame: Frame, site: Site) -> bool:
    if "watchlist" in name_key(frame.table.name):
        return True
    if site.name == "IMDb" and "position" in frame.by_heading:
        # Until 2017 the ratings came as a list like any other, but with every row rated.
        old_scores = _column(frame, "yourated")
        return not old_scores or any(map(is_blank, old_scores.cells))
    scores = _column(frame, site.score)
    return site.name == "TMDB" and not (scores and scores.score_count)


def _read_rows(frame: Frame, site: Site, findings: Findings) -> None:
    scores, titles = _column(frame, site.score), _column(frame, "title name filmname")
    wished = _is_watchlist(frame, site)
    if not titles or not (scores or wished):
        raise Refusal(
            f"That {site.name} file lists films but no ratings. Send the ratings or the diary, "
            "or a watchlist with “watchlist” in its file name."
        )
    check_ratings(scores.score_count if scores else 0)
    findings.skipped += frame.around + frame.misshapen

    def cells(keys: str) -> list[str]:
        return frame.cells(_column(frame, keys))

    dates = zip(*map(cells, site.dates.split() or [""]), strict=True)
    mentions = map(
        Mention,
        frame.places,
        frame.films(titles, _column(frame, "year releasedate")),
        map(imdb_id_in, cells("const imdbid")),
        # A diary's links lead to its entries, so they do not tell films apart.
        cells("" if "watcheddate" in frame.by_heading else "letterboxduri"),
        (next(filter(None, row), "") for row in dates),
    )
    kinds = map(cache(_other_than_film), cells("titletype type"))
    for mention, kind, cell in zip(mentions, kinds, frame.cells(scores), strict=True):
        if kind:
            findings.skip(mention.place, kind)
        elif wished:
            findings.unrated.append(mention)
            if not is_blank(cell):
                findings.skip(mention.place, "rating on a watchlist")
        elif is_blank(cell) or (cell in ("0", "0.0") and not site.zero_is_a_score):
            findings.skip(mention.place, "not rated")
        else:
            findings.mark(mention, "", cell)


def _other_than_film(title_type: str) -> str | None:
    key = name_key(title_type)
    return next((kind for kind, stems in _NOT_FILMS.items() if stems.search(key)), None)
