"""A `matinee` process that talks to the stand-in."""

import asyncio
import json
import os
import pty
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.process.standin import PATIENCE, TOKEN, until

_CHECKOUT = Path(__file__).parents[2]


def environment(folder):
    """With none of the settings of whoever runs this, and with bytecode, which halves a start."""
    dropped = ("MATINEE_", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if not k.upper().startswith(dropped)}
    return kept | {"MATINEE_DATA_DIR": str(folder.root), "XDG_CONFIG_HOME": str(folder.root)}


class Process:
    def __init__(self, child, terminal):
        self.child, self.terminal = child, terminal
        self._written, self._silent = b"", asyncio.Event()
        asyncio.get_running_loop().add_reader(terminal, self._read)

    @property
    def output(self):
        """Standard output and error, so far."""
        return self._written.decode(errors="replace")

    async def shows(self, condition):
        """Wait for a condition that only a living process can bring about."""
        await until(lambda: condition() or self._silent.is_set())
        assert condition(), self.output

    async def says(self, text):
        await self.shows(lambda: text in self.output)

    async def ended(self):
        """Its exit status, once all that it wrote has been read."""
        async with asyncio.timeout(PATIENCE):
            await self._silent.wait()
            return await self.child.wait()

    async def stop(self):
        self.child.terminate()
        return await self.ended()

    async def kill(self):
        """With its children, as systemd or a power cut would."""
        if self.child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.child.pid, signal.SIGKILL)
        return await self.ended()

    def memory(self):
        """Resident bytes, with its children's."""
        parent, total = psutil.Process(self.child.pid), 0
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    def peak_memory(self):
        """The most bytes that it has ever had resident, by Linux's own count."""
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])

    def stalls(self, since):
        """How late its event loop has been, in seconds, each time that it was 10 ms or more."""
        found = re.findall(r"^stalled (\S+) s until (\S+)$", self.output, re.MULTILINE)
        return [float(late) for late, end in found if float(end) >= since]

    def complaints(self):
        return re.findall(r"^\S+ \S+ (?:WARNING|ERROR|CRITICAL) (.*)", self.output, re.MULTILINE)

    def _read(self):
        try:
            written = os.read(self.terminal, 2**16)
        except OSError:  # how a terminal says that the other end has gone
            written = b""
        self._written += written
        if not written:
            asyncio.get_running_loop().remove_reader(self.terminal)
            self._silent.set()


@asynccontextmanager
async def launched(discord, folder, command="run", *, token=TOKEN, terminal=False, **settings):
    """`settings` are the launcher's. What still runs at the end is killed."""
    ours, theirs = pty.openpty() if terminal else os.pipe()
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.process.launcher"),
        *(json.dumps({"port": discord.port, **settings}), command),
        env=environment(folder) | {"MATINEE_TOKEN": token, "PYTHONPATH": _import_path()},
        cwd=folder.root.parent,
        stdin=theirs if terminal else asyncio.subprocess.DEVNULL,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    os.close(theirs)
    process = Process(child, ours)
    try:
        yield process
    finally:
        await process.kill()
        os.close(ours)


@asynccontextmanager
async def connected(discord, folder, **settings):
    """`matinee run`, once every shard can take a command."""
    expected = len(discord.handshakes) + discord.shards
    async with launched(discord, folder, **settings) as process:
        await process.shows(lambda: len(discord.handshakes) >= expected)
        yield process


def _import_path():
    return os.pathsep.join(filter(None, [str(_CHECKOUT), os.environ.get("PYTHONPATH")]))
