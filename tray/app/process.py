"""What a process that runs the tray for hours needs: a log, steady memory, and a clean way to stop."""

import ctypes
import logging
import platform
import queue
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# Left to itself it keeps eight heaps a core, and each comes to hold a few freed pictures.
_MALLOC = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 3_000_000, _M_TRIM_THRESHOLD: 8_000_000}
_TRIM_SECONDS = 2
# No system has all of them. A closed terminal sends SIGHUP, and on Windows SIGBREAK.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def steady_memory() -> ctypes.CDLL | None:
    """Makes all threads share one heap. Returns glibc, or None on a system without it."""
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        for setting, value in _MALLOC.items():
            glibc.mallopt(setting, value)
    return glibc


@contextmanager
def long_run() -> Iterator[Callable[[], object]]:
    """Gives a function that waits for Ctrl-C, SIGTERM or a closed terminal.

    Those signals only end that wait, so they never interrupt a write.
    """
    logging.basicConfig(format="%(message)s")
    glibc = steady_memory()
    # Unlike an Event, this queue is safe to use from a signal handler.
    heard: queue.SimpleQueue[int] = queue.SimpleQueue()
    before = {each: signal.getsignal(each) for each in signal.Signals if each.name in _STOP_SIGNALS}
    for number, handler in before.items():
        if (number.name, handler) != ("SIGHUP", signal.SIG_IGN):  # nohup has asked for that.
            signal.signal(number, lambda number, _: heard.put(number))

    def wait() -> int:
        while True:
            with suppress(queue.Empty):
                return heard.get(timeout=_TRIM_SECONDS)
            if glibc:
                glibc.malloc_trim(0)  # Gives back the holes in the heap too, which free() never does.

    try:
        yield wait
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
