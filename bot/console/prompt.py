"""Typing into the console, with the suggestions that Discord would give."""

from collections.abc import AsyncGenerator, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot import commands
from bot.console.parsing import split
from bot.console.terminal import Console
from bot.framework.dispatch import complete
from core.domain.errors import Refusal


class Suggester(Completer):
    def __init__(self, console: Console) -> None:
        self._console = console

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        lines = {f"/{command.name} ": command.summary for command in commands.typed()}
        lines |= {f"/as {name}": "" for name in self._console.names if line.startswith("/a")}
        for text, summary in lines.items():
            if text.lower().startswith(line.lower()) and text != line:
                yield Completion(text, -len(line), display_meta=summary)

    async def get_completions_async(
        self, document: Document, event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in self.get_completions(document, event):
            yield completion
        line = document.text_before_cursor
        try:
            command, bare, options = split(line + "\0")
        except Refusal:
            return
        # The mark at the cursor shows which option is being typed.
        for name, marked in options.items():
            if marked.endswith("\0"):
                text = marked[:-1]
                for label, _ in await complete(
                    self._console.clubs, self._console.server, command, name, text
                ):
                    yield Completion(label, -len(text))
        if bare.endswith("\0"):  # Discord would drop it, so suggestions bring the option's name
            text, name = bare[:-1], command.typed[0].name
            for label, _ in await complete(
                self._console.clubs, self._console.server, command, name, text
            ):
                yield Completion(f"{name}:{label}", -len(text))
        word = line.rpartition(" ")[2]
        for other in command.typed:
            if other.name not in options and other.name.startswith(word):
                yield Completion(
                    f"{other.name}:", -len(word), display_meta=other.option.description
                )


async def converse(console: Console) -> None:
    session: PromptSession[str] = PromptSession(completer=Suggester(console))
    while True:
        try:
            line = await session.prompt_async(f"{console.caller.name}> ")
        except (EOFError, KeyboardInterrupt):
            return
        if line.strip() in ("/quit", "/exit"):
            return
        await console.enter(line)
