"""An upload and all that has been chosen about it, as the buttons of its preview carry it."""

from typing import Literal, NamedTuple

from bot.cards.card import AfterPress, Button, Call
from bot.framework.command import Caller, call
from core.club import Club
from core.files.reading import Choices
from core.imports import uploads
from core.imports.request import Options

View = Literal["summary", "skipped", "clashes", "reading", "column", "films"]


class Draft(NamedTuple):
    upload: uploads.Upload
    choices: Choices  # how to read it
    options: Options  # what to do with it

    @classmethod
    def fetch(cls, club: Club, caller: Caller, id: int, choices: int, options: int) -> "Draft":
        upload = uploads.fetch(club, caller.account, id)
        flags = (bool(options >> place & 1) for place in range(len(Options._fields)))
        return cls(upload, upload.offered[choices], Options._make(flags))

    def choosing(self, choices: Choices) -> "Draft":
        return self._replace(choices={**self.choices, **choices})

    def call(self, command: str = "import preview", **where: View | int) -> Call:
        flags = sum(flag << place for place, flag in enumerate(self.options))
        choices = self.upload.offer(self.choices)
        return call(command, upload=self.upload.id, choices=choices, options=flags, **where)

    def button(self, label: str, view: View = "summary", **where: int) -> Button:
        return Button(label, self.call("import preview", view=view, **where), AfterPress.REPLACED)
