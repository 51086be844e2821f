"""Settings of the interpreter and the allocator, for a process that runs for years."""

import asyncio
import ctypes
import gc
import platform
import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h
_TRIM_SECONDS = 20


def before_threads_start() -> None:
    # SQLite and numpy let go of the lock at each call. Beside a fit, each would wait 5 ms for it.
    sys.setswitchinterval(0.00002)
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)  # or each thread would keep its own peak of memory
        _keep_trimming(libc)


def once_loaded() -> None:
    gc.freeze()  # or each full collection stalls a reply to look through every loaded library
    gc.set_threshold(10_000, 2, 30)  # seldom, yet never through many objects at once


def _keep_trimming(libc: ctypes.CDLL) -> None:
    """Give back the gaps that the caches leave in the heap, which glibc would keep."""
    libc.malloc_trim(0)
    asyncio.get_running_loop().call_later(_TRIM_SECONDS, _keep_trimming, libc)
