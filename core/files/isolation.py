"""Run a reader in a short-lived process, where it can exhaust or abort only itself."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from core.domain.errors import Fault, Refusal

T = TypeVar("T")

MEMORY_BYTES = 2**30
SECONDS = 60

_TOO_BIG = (
    "That file needs too much memory to read. Look for a stray cell far below or beside the "
    "table, or save the table as CSV."
)


def call(function: Callable[..., T], *arguments: object) -> T:
    """The result of a module-level function. Its `Refusal` is raised again here."""
    try:
        child = subprocess.run(
            _command(),
            input=pickle.dumps((function, arguments)),
            env=_without_the_token(),
            capture_output=True,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"That file took more than {SECONDS} seconds to read.") from None
    except OSError as error:
        raise Fault(f"The file reader could not be started: {error}") from error
    if child.returncode == 1:  # an exception, where running out of memory is a signal
        raise RuntimeError(f"The file reader failed:\n{child.stderr.decode(errors='replace')}")
    result = Refusal(_TOO_BIG) if child.returncode else pickle.loads(child.stdout)
    if isinstance(result, Refusal):
        raise result
    return cast(T, result)


def serve() -> None:
    """The child's side of `call`."""
    _limit_memory()
    gc.disable()  # nearly everything made here lives until the process ends
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        answer = pickle.dumps(function(*arguments))
    except Refusal as refusal:
        answer = pickle.dumps(refusal)
    except MemoryError:
        os._exit(2)
    sys.stdout.buffer.write(answer)
    sys.stdout.buffer.flush()
    os._exit(0)  # without freeing millions of cells one by one


def _command() -> list[str]:
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
    # Not the current directory, where anyone may have left a `csv.py`.
    elsewhere = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd()]
    return [sys.executable, "-I", "-c", start, *elsewhere, str(Path(__file__).parents[2])]


def _without_the_token() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if "MATINEE" not in key.upper()}


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has the limit in name only
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
