"""What a process that runs the tray for hours needs: a log, steady memory, and a clean way to stop."""

import ctypes
import logging
import platform
import queue
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_M_ARENA_MAX = -8  # From glibc's malloc.h.


@contextmanager
def long_run() -> Iterator[Callable[[], object]]:
    """Gives a function that waits for Ctrl-C, SIGTERM or a closed terminal. They interrupt nothing."""
    logging.basicConfig(format="%(message)s")
    if platform.libc_ver()[0] == "glibc":
        # Otherwise it keeps eight heaps a core, and each comes to hold a few freed pictures.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # Unlike an Event, this queue is safe to use from a signal handler.
    heard: queue.SimpleQueue[int] = queue.SimpleQueue()
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    for number, handler in before.items():
        if (number, handler) != (signal.SIGHUP, signal.SIG_IGN):  # nohup has asked for that.
            signal.signal(number, lambda number, _: heard.put(number))
    try:
        yield heard.get
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
