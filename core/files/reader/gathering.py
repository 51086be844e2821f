"""From findings to contents: each film, member and rating once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache

from core.domain import limits
from core.domain.records import Source
from core.domain.titles import Named, name_key, tidy, title_key
from core.files.contents import Contents, FilmRow, MemberRow, NightRow, ViewingRow, WatchlistRow
from core.files.reader.cells import is_blank
from core.files.reader.dates import read_dates
from core.files.reader.findings import Findings, Mark, Mention, place_of
from core.files.reader.scales import on_scale
from core.files.reader.tables import check_ratings


def gather(findings: Findings, contents: Contents, zeros_are_blanks: bool) -> Contents:
    """Fill in `contents`, which so far has only its kind and scale."""
    _Gatherer(findings, contents).gather(zeros_are_blanks)
    contents.skipped, contents.doubts = findings.skipped, list(findings.doubts.values())
    return contents


class _Gatherer:
    def __init__(self, findings: Findings, contents: Contents) -> None:
        self.findings, self.contents = findings, contents
        self.films = _Films(contents.films, findings.marks)
        self.members: dict[str, int] = {}
        self.member = cache(self._member)
        self.dates: dict[str, date | None] = {}

    def gather(self, zeros_are_blanks: bool) -> None:
        findings = self.findings
        for name in findings.members:
            self.member(name)
        zeros = [m for m in findings.marks if m.score.value == 0] if zeros_are_blanks else []
        marks = [m for m in findings.marks if m.score.value] if zeros else findings.marks
        for place in dict.fromkeys(mark.mention.place for mark in zeros):
            findings.skip(place, "0 for not rated")
        scored = list(dict.fromkeys(mark.mention for mark in marks))
        self._read_dates(scored + findings.asides)
        self._rate(marks)
        unrated = findings.unrated + [mark.mention for mark in zeros]
        if not self.contents.personal:
            self._describe(scored + findings.asides + unrated)
        self._wish(unrated)
        pickers = {mention.picker: mention for mention in scored + findings.asides + unrated}
        for picker, mention in pickers.items():
            if not is_blank(picker) and self._picker(mention) is None:
                findings.skip(place_of(mention, picker), "picker is not a member")

    def _member(self, name: str) -> int | None:
        name = tidy(name)
        if len(name) > limits.NAME_LENGTH or not (name or self.contents.personal):
            return None
        index = self.members.setdefault(name_key(name), len(self.members))
        if index == len(self.contents.members):
            self.contents.members.append(MemberRow(name))
        return index

    def _picker(self, mention: Mention) -> int | None:
        """Only a member: "everyone" and "the wheel" pick films too."""
        return self.members.get(name_key(mention.picker)) if mention.picker else None

    def _read_dates(self, mentions: list[Mention]) -> None:
        places = {text: m.place for m in mentions for text in (m.rated_on, m.watched_on)}
        self.dates = read_dates(places, self.findings)
        for text, day in self.dates.items():
            if day is None and not is_blank(text):
                self.findings.skip(places[text], "date not understood (the rating is kept)")

    def _has_title(self, mention: Mention) -> bool:
        title = mention.film.title
        if not 0 < len(title) <= limits.TITLE_LENGTH:
            self.findings.skip(mention.place, "title too long" if title else "no title")
        return 0 < len(title) <= limits.TITLE_LENGTH

    def _rate(self, marks: list[Mark]) -> None:
        scale = self.contents.scale
        source: Source = "export" if self.contents.personal else "sheet"
        latest: dict[tuple[int, int], tuple[ViewingRow, Mark]] = {}
        for mark in marks:
            mention, name, written = mark
            member, score = self.member(name), on_scale(written, scale)
            if member is None:
                self.findings.skip(mention.place, "name too long" if tidy(name) else "no name")
            elif score is None:
                self.findings.skip(place_of(mention, name), "off the scale")
            elif self._has_title(mention):
                day = self.dates[mention.rated_on] or self.dates[mention.watched_on]
                new = ViewingRow(member, self.films.add(mention), score, scale, day, source), mark
                if (old := latest.setdefault(new[0][:2], new)) is not new:
                    if day and old[0].watched_on and day < old[0].watched_on:
                        old, new = new, old
                    latest[new[0][:2]] = new
                    self.findings.skip(place_of(*old[1][:2]), "rated again")
        check_ratings(len(latest))
        self.contents.viewings = [rating for rating, _ in latest.values()]
        if not self.contents.personal:
            self.contents.nights = [NightRow(film) for film in range(len(self.contents.films))]
            self.contents.viewings = [v._replace(night=v.film) for v in self.contents.viewings]

    def _describe(self, mentions: Iterable[Mention]) -> None:
        """Give the rated films their first watch date and picker."""
        films = self.contents.nights
        for mention in mentions:
            if (
                (mention.watched_on or mention.picker)
                and (at := self.films.find(mention)) is not None
                and at < len(films)
            ):
                films[at] = films[at]._replace(
                    watched_on=films[at].watched_on or self.dates.get(mention.watched_on),
                    picker=self._picker(mention) if films[at].picker is None else films[at].picker,
                )

    def _wish(self, mentions: Iterable[Mention]) -> None:
        shared = not self.contents.personal
        watched = range(len(self.contents.films) if shared else 0)
        wishes: dict[int, WatchlistRow] = {}
        for mention in mentions:
            if self._has_title(mention):
                film = self.films.find(mention) if shared else None
                film = self.films.add(mention) if film is None else film
                if film not in watched:
                    member = self._picker(mention) if shared else 0
                    wishes.setdefault(film, WatchlistRow(film, member, shared))
        self.contents.watchlist = list(wishes.values())


class _Films:
    """Tells the films of one file apart."""

    def __init__(self, rows: list[FilmRow], marks: list[Mark]) -> None:
        self.rows = rows
        self.key = cache(title_key)
        self.by_id: dict[int | str, int] = {}
        self.by_name: dict[tuple[str, int | None, bool], int] = {}
        self.by_title: dict[str, list[int]] = defaultdict(list)
        self.identified: set[int] = set()
        self.namesakes: Counter[tuple[str, int | None]] = Counter()
        self.the_matters = self._rated_with_and_without_the(marks)

    def add(self, mention: Mention) -> int:
        film, identity = mention.film, mention.imdb_id or mention.link
        if identity in self.by_id:
            return self.by_id[identity]
        name = self._name(film)
        at = self.by_name.get(name)
        if at is None or (identity and at in self.identified):
            at = len(self.rows)
            self.rows.append(FilmRow(*film, twin=self.namesakes[name[:2]]))
            self.namesakes[name[:2]] += 1
            self.by_name.setdefault(name, at)
            self.by_title[name[0]].append(at)
        if identity:
            self.by_id[identity] = at
            self.identified.add(at)
        if mention.imdb_id:
            self.rows[at] = self.rows[at]._replace(imdb_id=mention.imdb_id)
        return at

    def find(self, mention: Mention) -> int | None:
        """The film that another tab means, though only one of them gives its year."""
        name = self._name(mention.film)
        at = self.by_id.get(mention.imdb_id or mention.link, self.by_name.get(name))
        alike = self.by_title.get(name[0], [])
        if at is None and len(alike) == 1 and None in (name[1], self.rows[alike[0]].year):
            return alike[0]
        return at

    def _name(self, film: Named) -> tuple[str, int | None, bool]:
        key = self.key(film.title)
        return key, film.year, (key, film.year) in self.the_matters and key != name_key(film.title)

    def _rated_with_and_without_the(self, marks: list[Mark]) -> set[tuple[str, int | None]]:
        """Someone who rated both Batman and The Batman means two films."""
        films = {mark.mention.film for mark in marks}
        spellings = Counter((self.key(film.title), film.year) for film in films)
        seen = {
            (name_key(member), key, film.year, key != name_key(film.title))
            for (_, film, *_), member, _ in marks
            if spellings[key := self.key(film.title), film.year] > 1
        }
        return {
            (key, year) for member, key, year, the in seen if (member, key, year, not the) in seen
        }
