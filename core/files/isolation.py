"""Run a reader in a short-lived process, where it can exhaust or abort only itself."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import TypeVar, cast

from core.domain.errors import Fault, Refusal

T = TypeVar("T")

MEMORY_BYTES = 2**30
SECONDS = 60

_starting = threading.Lock()


def call(function: Callable[..., T], *arguments: object) -> T:
    """The result of a module-level function. What it raises is raised again here."""
    import pebble

    # A forked child would hold a copy of the token, and count the bot's memory as its own.
    spawn = multiprocessing.get_context("spawn")
    # pebble reads `context`. The `mp_context` of its type hints is silently ignored.
    in_child = pebble.concurrent.process(timeout=SECONDS, context=spawn)  # type: ignore[call-overload]
    try:
        with _starting, _bare_process():
            result = in_child(_limited)(function, *arguments)
        return cast(T, result.result())
    except TimeoutError:
        raise Refusal(f"That file took more than {SECONDS} seconds to read.") from None
    except (MemoryError, pebble.ProcessExpired) as error:
        if getattr(error, "exitcode", None) == 1:  # running out of memory ends in a signal
            raise Fault("The file reader could not be started.") from error
        raise Refusal(
            "That file needs too much memory to read. Look for a stray cell far below or beside "
            "the table, or save the table as CSV."
        ) from None
    except OSError as error:
        raise Fault(f"The file reader could not be started: {error}") from error


@contextmanager
def _bare_process() -> Iterator[None]:
    """multiprocessing hands a child our environment and main script, so hide them as it starts."""
    hidden = {key: os.environ.pop(key) for key in list(os.environ) if "MATINEE" in key.upper()}
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    # Nothing is imported from the current directory, where anyone may have left a `pickle.py`.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ.update(hidden)
        sys.modules["__main__"] = main


def _limited(function: Callable[..., T], *arguments: object) -> T:
    gc.disable()  # nearly everything made here lives until the process ends
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # calamine is wordy as it aborts
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has the limit in name only
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    return function(*arguments)
