"""A card's text in Discord's Markdown. All escaping is here."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from bot.cards.card import (
    Card,
    Channel,
    Entry,
    Line,
    Link,
    Listing,
    Mention,
    Quote,
    Small,
    Strong,
    Table,
    Text,
    When,
)
from bot.cards.layout import shorten, table_lines

Prose = Text | Table | Listing

_TITLE, _ADDRESS = 256, 512
_MARKUP = re.compile(r"[\\*_~|`<\[\]]|:(?=//|\w+:)|(?<=discord)\.(?=gg/|com/)", re.IGNORECASE)
_LINE_MARKUP = re.compile(r"^([^\S\n]*)([-+#>])", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([^\S\n]*\d+)\.(?= )", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]+(?:[^\w\n]+[\u0590-\u08ff]+)*")
# A backslash is not to be relied on in a link's label, so there markup gives way to its likeness.
_LOOKALIKES = str.maketrans("\\*_~|`<[]@", "⧵∗＿∼∣ˋ‹⟦⟧＠")
_TIME_STYLES = {"full": "F", "date": "D", "time": "t", "relative": "R"}


def escape(text: str) -> str:
    """So that it shows as typed: no formatting, heading, link, mention or emoji."""
    text = _MARKUP.sub(r"\\\g<0>", text)
    text = _LIST_NUMBER.sub(r"\1\\.", _LINE_MARKUP.sub(r"\1\\\2", text))
    return _keep_direction(_EVERYONE.sub("@\u200b", text))


def address(url: str | None) -> str | None:
    """As it can stand in a link, or None if it must not."""
    quoted = quote(url or "", safe="%/:?=&#+,")
    return quoted if re.match(r"https://\w", quoted) and len(quoted) <= _ADDRESS else None


def _keep_direction(text: str) -> str:
    """Left-to-right marks keep a figure beside an Arabic or Hebrew name on its own side."""
    return _RIGHT_TO_LEFT.sub("\u200e\\g<0>\u200e", text)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _small(markdown: str) -> str:
    return "\n".join(f"-# {line.strip()}" for line in markdown.splitlines() if line.strip())


def _bold(markdown: str) -> str:
    """Spaces at the ends stay outside, or the stars would show."""
    return re.sub(r"\S(?:.*\S)?", r"**\g<0>**", markdown)


class Writer:
    """Each text is cut to `longest` before it is marked up, so no cut can open a spoiler."""

    def __init__(self, longest: int) -> None:
        self._longest = longest

    def heading(self, card: Card) -> str:
        title = self._title(card.title, card.link)
        lines = [title and f"## {title}", self.block(Small(card.subtitle))]
        return "\n".join(filter(None, lines))

    def entry(self, entry: Entry) -> str:
        lines = [_bold(self._title(entry.title, entry.link)), *map(self.block, entry.lines)]
        return "\n".join(filter(str.strip, lines))

    def paragraphs(self, blocks: Sequence[Prose]) -> str:
        text = ""
        for before, block in zip([None, *blocks], blocks, strict=False):
            # A heading sits on its text, a note under it, and a code block has its own margins.
            tight = isinstance(before, Strong | Table) or isinstance(block, Table | Small)
            text += ("\n" if tight else "\n\n") + self.block(block)
        return text.strip()

    def block(self, block: Prose) -> str:
        match block:
            case Strong(text):
                return _bold(self.block(text))
            case Small(text):
                return _small(self.block(text))
            case Line(parts):
                return "".join(map(self.block, parts))
            case Link(label, url):
                return self._title(label, url)
            case When(at, style):
                return f"<t:{at:.0f}:{_TIME_STYLES[style]}>"
            case Mention(account, name):
                return f"<@{account}>" if account else self.block(name)
            case Channel(id):
                return f"<#{id}>"
            case Quote():
                return self._quote(block)
            case Table():
                lines = "\n".join(table_lines(block)).replace("``", "`\u200b`\u200b")
                return f"```\n{lines}\n```"
            case Listing(rows):
                return "\n".join(self.entry(Entry(head, [Small(note)])) for head, note in rows)
        return escape(shorten(block, self._longest))

    def _title(self, text: str, url: str | None) -> str:
        text = shorten(_one_line(text), min(self._longest, _TITLE))
        if not (text and (target := address(url))):
            return escape(text)
        label = text.translate(_LOOKALIKES).replace("://", ":∕∕")
        return f"[{_keep_direction(label)}]({target})"

    def _quote(self, said: Quote) -> str:
        lines = [escape(line.strip()) for line in shorten(said.text, self._longest).splitlines()]
        if said.spoiler:
            lines = [line and f"||{line}||" for line in lines]
        if by := _one_line(said.by):
            lines.append(self.block(Small(f"— {by}")))
        return "\n".join(f"> {line}" for line in lines)
