"""What a heading says about the cells under it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from core.domain import limits
from core.domain.titles import tidy, words


class Role(Enum):
    """In order of precedence: "Average rating" is a summary, and "Date rated" a date."""

    SUMMARY = auto()
    OUTSIDE = auto()  # critics and the crowd
    DETAIL = auto()
    PICKER = auto()
    DATE = auto()
    YEAR = auto()
    SCALE = auto()
    RATING = auto()
    MEMBER = auto()
    TITLE = auto()
    NAME = auto()  # of a film or of a member


# No word here is a likely first name. Max, Min and Mark are told by their figures.
_VOCABULARY = {
    Role.SUMMARY: """average averages avg mean median total totals sum count overall combined
        aggregate consensus group club stdev stddev std sd deviation variance spread range
        diff difference bias rank ranking place position highest lowest maximum minimum votes
        voters weighted final baseline prediction predicted moyenne durchschnitt schnitt
        mittelwert gesamt summe media promedio totale gemiddelde snitt""",
    Role.OUTSIDE: """imdb tmdb rotten tomatoes tomato rottentomatoes tomatometer rt metacritic
        metascore meta letterboxd lb critics audience popcornmeter cinemascore allocine
        filmaffinity""",
    Role.DETAIL: """runtime run length duration minutes mins hours genre genres director
        directors directed cast actors country language budget gross box office notes comment
        comments blurb review reviews thoughts description synopsis plot summary theme category
        tags link url uri poster trailer location venue where streaming platform service status
        type mpaa certificate age decade number num no nr index order week round season episode
        session meeting month fold split attendance attendees present rewatch oscars awards
        email address unnamed remarks remark story acting writing visuals cinematography music
        sound pacing direction characters enjoyment rewatchability liked favorite favourite
        duree dauer duracion durata regie kommentar""",
    Role.PICKER: """picker picked pick picks chooser chosen chose choice selected selector
        selection nominated nominator suggested suggester proposed recommended submitted added
        presenter presented host hosted curator whose choisi ausgewahlt elegida scelto""",
    Role.DATE: """date day when watched watch seen viewed viewing screened screening timestamp
        datum fecha data""",
    Role.YEAR: "year yr release released annee jahr ano anno jaar",
    Role.SCALE: "scale outof",
    Role.RATING: """rating ratings rate rated score scores stars grade points vote note nota voto
        bewertung wertung punkte puntuacion calificacion valutazione cijfer betyg ocena""",
    Role.MEMBER: """member members user users username reviewer reviewers rater critic person
        people who viewer voter friend participant judge player membre mitglied miembro usuario
        utilisateur utente nutzer""",
    Role.TITLE: """title titles film films movie movies feature titre titel titulo titolo
        pelicula filme tytul фильм название""",
    Role.NAME: "name names nom nombre nome naam",
}
_ROLES = {word: role for role, text in _VOCABULARY.items() for word in text.split()}
_FILLERS = frozenset(
    words("""the of by per s your you my our we what whats which is was did do how would this it
        a in on at for all id time night original english du de del la des par von""")
)
_SCALE = re.compile(
    r"[(\[]?\s*(?:/|\bout of|\b[01] ?(?:-|–|to)|\bsur|\bvon)\s*(\d{1,3})\s*[)\]]?|\((5|10|100)\)",
    re.I,
)
_PHRASES = [
    (re.compile(pattern, re.I), meaning)
    for pattern, meaning in {
        r"^(#|№|n°|id)$": "number",
        r"#": " number ",
        r"\b(rated|reviewed|scored)[ _]?by\b": "member",
        r"\breleased?[ _]?date\b": "release",
        r"\bst(an)?d?(ard)?\.? ?dev\b": "stdev",
        r"\byear[ _]?(watched|seen)\b": "season",
        r"\(min\)": "minutes",
        r"^(out of|max (score|rating))$": "scale",
    }.items()
]
_RATING_WORD = "|".join(_VOCABULARY[Role.RATING].split())
_RATING_AFFIX = re.compile(
    rf"""(?:['’]s?)? [\s_:.(\[-]+ (?:{_RATING_WORD}) [)\]]?$
       | (?<=\w\w) (?:rating|score)s?$
       | ^(?:{_RATING_WORD}) (?: [\s_:.-]+ (?:(?:by|from|de|von)\s)? | (?=[(\[]) )""",
    re.IGNORECASE | re.VERBOSE,
)
_CAMEL_HUMP = re.compile(r"(?<=[^\W\dA-Z_])(?=[A-Z][a-z])")
_RUN_TOGETHER = re.compile(
    rf"(?P<first>.{{2,}}?)(?P<last>{_RATING_WORD}|date|title|name|year|time|by|id|critics|tomatoes)"
)


class Label(NamedTuple):
    roles: frozenset[Role]  # of its words
    hint: Role | None  # the foremost of them: of "Ada's notes", but also of "Mean Girls"
    role: Role | None  # the same, if every word is one that headings use
    name: str  # without "rating" and the scale: "Ada" from "Ada's score (/10)"
    scale: float | None


@lru_cache(maxsize=1024)
def read_label(text: str) -> Label:
    text = tidy(text[: 2 * limits.TITLE_LENGTH])
    scale = None
    if (found := _SCALE.search(text)) and 2 <= int(found[1] or found[2]) <= limits.TOP_OF_SCALE:
        scale, text = float(found[1] or found[2]), tidy(text.replace(found[0], " ")) or "rating"
    parts = _label_words(text)
    meaningful = [word for word in parts if word not in _FILLERS]
    roles = frozenset(_ROLES[word] for word in meaningful if word in _ROLES)
    hint = min(roles, key=lambda role: role.value, default=None)
    is_film = parts[:1] == ["the"] and hint is not Role.TITLE  # The Host, The Hours, The Player
    familiar = all(word in _ROLES for word in meaningful) and not is_film
    name = _RATING_AFFIX.sub("", text).strip()
    if name != text and name.startswith(("(", "[")):
        name = name[1:-1]
    name = text if not name or name.isdecimal() else name
    return Label(roles, hint, hint if familiar else None, name, scale)


def _label_words(text: str) -> list[str]:
    text = _CAMEL_HUMP.sub(" ", text)
    for phrase, meaning in _PHRASES:
        text = phrase.sub(meaning, text)
    return [part for word in words(text) for part in _parts(word)]


def _parts(word: str) -> list[str]:
    """`pickedby` and `adarating` as two words, but not `toby`."""
    if word not in _ROLES and (found := _RUN_TOGETHER.fullmatch(word)):
        first = _parts(found["first"])
        if first[-1] in _ROLES or found["last"].startswith(("rating", "score")):
            return [*first, found["last"]]
    return [word]
