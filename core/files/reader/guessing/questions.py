"""The person's choices so far, and the doubts that are still open."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from core.domain.errors import Refusal
from core.domain.titles import name_key
from core.files.contents import Answer, Doubt
from core.files.reader.cells import shorten
from core.files.reading import Choices, Role

_NAMED = 3  # subjects in one question


class Questions:
    def __init__(self, choices: Choices) -> None:
        self.table: str | None = None  # that the next questions are about
        self.heeded: dict[str, str] = {}
        self._choices = {_plain(*key.split(":", 1)): (key, choices[key]) for key in choices}
        self._open: list[tuple[str | None, str, Doubt]] = []  # with its table and its subject

    def chosen(self, kind: str, subject: str = "", options: Iterable[str] = ()) -> str | None:
        if not self._choices or _plain(kind, subject) not in self._choices:
            return None
        key, typed = self._choices[_plain(kind, subject)]
        answer = self.heeded[key] = typed.strip().lower()
        if (options := list(options)) and answer not in options:
            raise Refusal(f"{key} can be {', '.join(options)}; not “{shorten(answer)}”.")
        return answer

    def ask(self, kind: str, subject: str, question: str, options: Sequence[str]) -> str:
        """The answer, or the first option while there is none."""
        if not (answer := self.chosen(kind, subject, options if len(options) == 1 else ())):
            key = f"{kind}:{subject}" if subject else kind
            answers = [Answer(str(option), {key: str(option)}) for option in options]
            self._open.append((self.table, subject, Doubt(question, answers)))
        return answer or options[0]

    def ask_if_scores(self, kind: str, name: str, reason: str, *further: Role) -> None:
        question = f"The {kind} “{shorten(name)}” is left out ({reason}). Does it hold ratings?"
        self.ask(kind, name, question, [Role.IGNORE, Role.SCORE, *further])

    def ask_which(self, role: Role, question: str, columns: Sequence[str]) -> None:
        answers = [Answer(shorten(name), {f"column:{name}": str(role)}) for name in columns]
        self._open.append((self.table, "", Doubt(question, answers)))

    def is_unsettled(self, table: str) -> bool:
        return any(about == table and _is_basic(doubt) for about, _, doubt in self._open)

    def doubts(self, but: set[str]) -> list[Doubt]:
        """Like questions as one, and none about the tables named."""
        alike: dict[tuple[str, ...], dict[str, Doubt]] = defaultdict(dict)
        for table, subject, doubt in self._open:
            if table not in but:
                alike[doubt.question, *(answer.label for answer in doubt.answers)][subject] = doubt
        doubts = [_as_one(doubts) for doubts in alike.values()]
        return list(filter(_is_basic, doubts)) or doubts


def _is_basic(doubt: Doubt) -> bool:
    """All other doubts may be gone once this one is answered."""
    key, value = next(iter(doubt.answers[0].choices.items()))
    return key.startswith(("header", "rows")) or value == Role.TITLE


def _plain(kind: str, subject: str = "") -> tuple[str, str]:
    return kind.strip().lower(), name_key(subject)


def _as_one(doubts: dict[str, Doubt]) -> Doubt:
    first, *rest = doubts.values()
    for other in rest:
        for answer, same in zip(first.answers, other.answers, strict=True):
            answer.choices.update(same.choices)
    names = ", ".join(f"“{shorten(subject)}”" for subject in list(doubts)[:_NAMED] if subject)
    more = f" and {len(doubts) - _NAMED} more" if len(doubts) > _NAMED else ""
    if names in first.question:
        return first
    return Doubt(f"{names}{more}: {first.question}", first.answers)
