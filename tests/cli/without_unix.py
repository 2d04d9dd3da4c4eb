"""Runs the `tray` command without most of the modules, signals and calls that Python lacks on Windows."""

import os
import runpy
import select
import signal
import socket
import sys
from enum import IntEnum

# These have code of their own for Windows, but would not choose it here.
import filelock  # noqa: F401
import platformdirs  # noqa: F401

for module in ("fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"):
    sys.modules[module] = None
for module, names in {
    os: "O_DIRECTORY chown fdatasync pread pwrite statvfs sync",
    select: "poll epoll",
    socket: "AF_UNIX TCP_USER_TIMEOUT MSG_DONTWAIT",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
kept = {"SIGABRT", "SIGFPE", "SIGILL", "SIGINT", "SIGSEGV", "SIGTERM"}
for name in signal.Signals.__members__.keys() - kept:
    delattr(signal, name)
signal.Signals = IntEnum("Signals", {name: getattr(signal, name).value for name in kept})

runpy.run_module("tray", run_name="__main__")
