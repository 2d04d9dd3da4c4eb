import time


def eventually(check, seconds=60):
    """Waits for another thread or program, and returns what `check` gave once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
    return found
