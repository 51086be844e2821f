"""From the findings of each table to the file's contents: each film, member and night once."""

from collections import Counter, defaultdict
from datetime import date
from functools import cache
from itertools import groupby
from typing import NamedTuple

from core.domain import limits
from core.domain.records import Source
from core.domain.titles import Named, name_key, tidy, title_key, words
from core.files import contents as rows
from core.files.contents import Contents, FilmRow, Skip, ViewingRow
from core.files.reader.cells import is_blank, review_in
from core.files.reader.dates import date_in
from core.files.reader.extraction import Findings, Mark, Mention, place_of
from core.files.reader.tables import check_ratings
from core.files.reading import Part, Reading, Use

NO_TITLE, NO_NAME, OFF_SCALE, OVERRULED = "no title", "no name", "off the scale", "rated again"
_SAME_NIGHT_DAYS = 14  # in which people send in their scores


class Gatherer:
    def __init__(self, reading: Reading, tables: list[Findings]) -> None:
        self.reading, self.tables = reading, tables
        self.contents = Contents(reading.kind, reading.personal, reading.scale, reading=reading)
        self.rated = [found for found in tables if found.part.use in (Use.RATINGS, Use.DIARY)]
        self.films = _Films(self.contents.films, [m for found in self.rated for m in found.marks])
        self.members: dict[str, int] = {}
        self.member, self.picker, self.date = (
            cache(self._member),
            cache(self._picker),
            cache(date_in),
        )

    def gather(self) -> Contents:
        for name in [""] if self.reading.personal else [n for t in self.rated for n in t.members]:
            self.member(name)
        for found in self.tables:
            if found.part.use in (Use.DETAILS, Use.IGNORE):
                self._skip(found.part.name or "the table", found.part.reason or "left out")
            else:
                self.contents.skipped += found.skipped
        ratings, diary = self._viewings(Use.RATINGS), self._viewings(Use.DIARY)
        pickers = {} if self.reading.personal else self._pickers()
        for film in range(len(self.contents.films)):
            if not self.reading.personal:
                self._add_nights(film, ratings[film] + diary[film], pickers[film])
            elif ratings[film] and diary[film]:
                entries = self._once_a_day(diary[film])
                self.contents.viewings += _with_current(entries, ratings[film][-1])
            else:
                self.contents.viewings += self._once_a_day(ratings[film] + diary[film])
        check_ratings(len(self.contents.viewings))
        self._add_watchlist()
        return self.contents

    def _viewings(self, use: Use) -> dict[int, list[ViewingRow]]:
        """By film."""
        viewings, personal = defaultdict(list), self.reading.personal
        for found in (found for found in self.tables if found.part.use is use):
            for mark in found.marks + (found.unscored if personal else []):
                if not self._is_scored(mark) and not (personal and use is Use.DIARY):
                    self._skip(mark.mention.place, "0 for not rated" if mark.score else "not rated")
                elif viewing := self._viewing(mark, found.part):
                    viewings[viewing.film].append(viewing)
        return viewings

    def _viewing(self, mark: Mark, part: Part) -> ViewingRow | None:
        reading, mention, score = self.reading, mark.mention, None
        if (member := self.member(mark.member)) is None:
            self._skip(mention.place, "name too long" if tidy(mark.member) else NO_NAME)
            return None
        if mark.score and self._is_scored(mark):
            own = reading.own_scales.get(part.name) or reading.own_scales.get(mark.member)
            top = mark.score.scale or own or reading.scale
            if not 0 <= mark.score.value <= top <= limits.TOP_OF_SCALE:
                self._skip(place_of(mention, mark.member), OFF_SCALE)
                return None
            score = round(abs(mark.score.value) * reading.scale / top, 6)
        if not self._has_title(mention):
            return None
        day = self.date(mention.date, reading.month_first, part.year)
        if mention.date and not day and not is_blank(mention.date):
            self._skip(mention.place, "date not understood (the rating is kept)")
        film, review = self.films.add(mention), mark.review and review_in(mark.review)
        own_source: Source = "diary" if part.use is Use.DIARY and day else "export"
        source: Source = own_source if reading.personal else "sheet"
        return ViewingRow(member, film, score, reading.scale, day, source, review)

    def _once_a_day(self, viewings: list[ViewingRow]) -> list[ViewingRow]:
        """One film's viewings, earliest first. Of a member's two on one day, the later row wins."""
        kept: dict[tuple[int, date | None], ViewingRow] = {}
        for new in viewings:
            if old := kept.get((new.member, new.watched_on)):
                if None not in (old.score, new.score) and old.score != new.score:
                    name = self.contents.members[new.member].name or "you"
                    self._skip(f"{self.contents.films[new.film].title} ({name})", OVERRULED)
                score = old.score if new.score is None else new.score
                new = new._replace(score=score, review=new.review or old.review)
            kept[new.member, new.watched_on] = new
        telling = [v for v in kept.values() if v.watched_on or v.review or v.score is not None]
        return sorted(telling or kept.values(), key=_when)

    def _pickers(self) -> dict[int | None, dict[date | None, int | None]]:
        """For each film, its dates and who picked it for each."""
        pickers: dict[int | None, dict[date | None, int | None]] = defaultdict(dict)
        for found in (found for found in self.tables if found.part.use is not Use.IGNORE):
            marks = found.marks + (found.unscored if found.part.use is Use.DETAILS else [])
            for mention in {m.mention: None for m in marks if m.mention.date or m.mention.picker}:
                day = self.date(mention.date, self.reading.month_first, found.part.year)
                if (days := pickers[self.films.find(mention)]).get(day) is None:
                    days[day] = self.picker(mention.picker)
        return pickers

    def _add_nights(
        self, film: int, viewings: list[ViewingRow], pickers: dict[date | None, int | None]
    ) -> None:
        """Another date is another night if someone rates again, or several rate much later."""
        nights, present = self.contents.nights, set[int]()
        if first_day := min(filter(None, pickers), default=None):
            viewings = [v if v.watched_on else v._replace(watched_on=first_day) for v in viewings]
        for day, same_day in groupby(self._once_a_day(viewings), lambda v: v.watched_on):
            group = {viewing.member: viewing for viewing in same_day}
            last = nights[-1].watched_on if present else None
            is_late = day and last and (day - last).days > _SAME_NIGHT_DAYS
            if not present or present & group.keys() or (is_late and len(group) > 1):
                picker = pickers.get(None) if pickers.get(day) is None else pickers[day]
                nights.append(rows.NightRow(film, day, picker))
                present.clear()
            present.update(group)
            self.contents.viewings += [v._replace(night=len(nights) - 1) for v in group.values()]

    def _add_watchlist(self) -> None:
        shared = not self.reading.personal
        watched = range(len(self.contents.films) if shared else 0)
        mentions = [mention for found in self.rated for mention in found.planned]
        for found in self.tables:
            if found.part.use is Use.WATCHLIST:
                mentions += [mark.mention for mark in found.marks + found.unscored]
            elif found.part.use is Use.RATINGS and shared:
                mentions += [
                    m.mention for m in found.marks + found.unscored if not self._is_scored(m)
                ]
        listed: dict[int, rows.WatchlistRow] = {}
        for mention in filter(self._has_title, mentions):
            film = self.films.find(mention) if shared else None
            if (film := self.films.add(mention) if film is None else film) not in watched:
                member = self.picker(mention.picker) if shared else 0
                listed.setdefault(film, rows.WatchlistRow(film, member, shared))
        self.contents.watchlist = list(listed.values())

    def _member(self, name: str) -> int | None:
        name = tidy(name)
        if len(name) > limits.NAME_LENGTH or not (name or self.reading.personal):
            return None
        index = self.members.setdefault(name_key(name), len(self.members))
        if index == len(self.contents.members):
            self.contents.members.append(rows.MemberRow(name))
        return index

    def _picker(self, text: str) -> int | None:
        """The member that a text names, as "Week 3 - Ada" does. "The wheel" picks films too."""
        keys = [name_key(text), *words(text), *(word.removesuffix("s") for word in words(text))]
        return next((self.members[key] for key in keys if key in self.members), None)

    def _is_scored(self, mark: Mark) -> bool:
        return bool(mark.score and (mark.score.value or self.reading.zeros_are_scores))

    def _has_title(self, mention: Mention) -> bool:
        title = mention.film.title
        if not 0 < len(title) <= limits.TITLE_LENGTH:
            self._skip(mention.place, "title too long" if title else NO_TITLE)
        return 0 < len(title) <= limits.TITLE_LENGTH

    def _skip(self, place: str, reason: str) -> None:
        if self.contents.skipped[-1:] != [Skip(place, reason)]:
            self.contents.skipped.append(Skip(place, reason))


def _when(viewing: ViewingRow) -> date:
    """In a person's own file, a score with no date is the one that they hold now."""
    is_current = viewing.source == "export" and viewing.score is not None
    return viewing.watched_on or (date.max if is_current else date.min)


def _with_current(diary: list[ViewingRow], current: ViewingRow) -> list[ViewingRow]:
    """A film's diary entries, such that its current score is the latest."""
    if [entry.score for entry in diary if entry.score is not None][-1:] == [current.score]:
        return diary
    *earlier, last = diary
    day = last.watched_on or current.watched_on
    if last.score is not None and day and current.watched_on and current.watched_on > day:
        return [*diary, current]
    return [*earlier, last._replace(score=current.score, watched_on=day)]


class _Name(NamedTuple):
    key: str
    year: int | None
    with_the: bool  # only where a file has the film both with and without "The"


class _Films:
    """Tells the films of one file apart."""

    def __init__(self, rows: list[FilmRow], marks: list[Mark]) -> None:
        self.rows = rows
        self.key, self.name = cache(title_key), cache(self._name)
        self.by_id: dict[int | str, int] = {}
        self.by_name: dict[_Name, int] = {}
        self.by_title: dict[str, list[int]] = defaultdict(list)
        self.identified: set[int] = set()
        self.namesakes: Counter[tuple[str, int | None]] = Counter()
        self.the_matters = self._rated_with_and_without_the(marks)

    def add(self, mention: Mention) -> int:
        film, identity = mention.film, mention.imdb_id or mention.link
        if identity in self.by_id:
            return self.by_id[identity]
        name = self.name(film)
        at = self.by_name.get(name)
        if at is None or (identity and at in self.identified):
            at = len(self.rows)
            self.rows.append(FilmRow(*film, twin=self.namesakes[name.key, name.year]))
            self.namesakes[name.key, name.year] += 1
            self.by_name.setdefault(name, at)
            self.by_title[name.key].append(at)
        if identity:
            self.by_id[identity] = at
            self.identified.add(at)
        if mention.imdb_id:
            self.rows[at] = self.rows[at]._replace(imdb_id=mention.imdb_id)
        return at

    def find(self, mention: Mention) -> int | None:
        """The film that another tab means, though only one of them gives its year."""
        name = self.name(mention.film)
        at = self.by_id.get(mention.imdb_id or mention.link, self.by_name.get(name))
        alike = self.by_title.get(name.key, [])
        if at is None and len(alike) == 1 and None in (name.year, self.rows[alike[0]].year):
            return alike[0]
        return at

    def _name(self, film: Named) -> _Name:
        key = self.key(film.title)
        with_the = (key, film.year) in self.the_matters and key != name_key(film.title)
        return _Name(key, film.year, with_the)

    def _rated_with_and_without_the(self, marks: list[Mark]) -> set[tuple[str, int | None]]:
        """Someone who rated both Batman and The Batman means two films."""
        films = {mark.mention.film for mark in marks}
        spellings = Counter((self.key(film.title), film.year) for film in films)
        seen = {
            (name_key(member), key, film.year, key != name_key(film.title))
            for member, film in ((mark.member, mark.mention.film) for mark in marks)
            if spellings[key := self.key(film.title), film.year] > 1
        }
        return {
            (key, year) for member, key, year, the in seen if (member, key, year, not the) in seen
        }
