"""The record of a campaign of 50,000 rolls, over HTTP.

Exits 1 if a screen's request takes over 200 ms, or if a failing disk makes the screens take 20 MB more.
"""

import os
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

import click

from benchmarks.journals import fill
from tray.app.process import steady_memory
from tray.app.wiring import running
from tray.table.engine.commands import Throw

LIMIT_MS = 200
GROWTH_LIMIT_MB = 20
REPEATS = 5
SCREENS = (
    "history",
    "history?offset={last}",
    "history?session=3",
    "history?who=2&outcome=complication",
    "history?who=2&outcome=advantage&session=1",
    "history/sessions",
    "history/characters",
    "recap",
    "fairness",
)


@contextmanager
def timed(times: list[tuple[float, float]]) -> Iterator[None]:
    """Adds the CPU time of the tray and its client together, and the time on the wall, in seconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    times.append((time.process_time() - cpu, time.perf_counter() - wall))


@contextmanager
def failing_disk() -> Iterator[None]:
    """No file of this process can grow meanwhile."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@click.command(help=__doc__)
@click.option("--rolls", default=50_000, show_default=True)
def main(rolls: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data, file = Path(scratch, "data"), Path(scratch, "answer")
        # In another process, so that this one's peak memory is the tray's.
        with ProcessPoolExecutor(1) as other:
            other.submit(fill, data, rolls).result()
        steady_memory()
        with running(data) as tray:
            # Else the check and the snapshot that follow a start would count as the first requests' time.
            tray.table.tend()
            if tray.backups.snapshots:
                tray.backups.snapshots.round()
            seat = {"Authorization": f"Bearer {tray.seats.claim('benchmark').token}"}

            def get(path: str, times: list[tuple[float, float]], into: Path = file) -> None:
                request = Request(f"{tray.url}api/v1/{path}", headers=seat)
                with timed(times), urlopen(request) as reply, into.open("wb") as answer:
                    shutil.copyfileobj(reply, answer)

            worst = 0.0
            for path in (each.format(last=rolls - 24) for each in SCREENS):
                times: list[tuple[float, float]] = []
                for _ in range(REPEATS):
                    get(path, times)
                cpu, wall = (1000 * max(each) for each in zip(*times, strict=True))
                click.echo(f"{path:45} slowest of {REPEATS}: {cpu:4.0f} ms CPU, {wall:4.0f} ms wall")
                worst = max(worst, cpu)

            before = peak_megabytes()
            with failing_disk():
                for _ in range(REPEATS):
                    if tray.table.do(Throw((2, 3), 4)).saved:
                        raise SystemExit("The disk has not failed.")
                    for path in SCREENS:
                        get(path.format(last=rolls - 24), [], Path(os.devnull))
            growth = peak_megabytes() - before
            click.echo(
                f"peak memory of the screens {before:.0f} MB, and on a failing disk {before + growth:.0f} MB"
            )

            times = []
            for path in ("export?format=csv", "export?format=json", "backup"):
                get(path, times)
                size = f"{file.stat().st_size / 1e6:.0f} MB"
                click.echo(f"{path:20}{size:>7} {times[-1][0]:5.1f} s CPU, {times[-1][1]:5.1f} s wall")
            with file.open("rb") as backup, timed(times):
                headers = seat | {"Content-Length": str(file.stat().st_size)}
                urlopen(Request(f"{tray.url}api/v1/backup", backup, headers)).close()
            click.echo(f"{'restore':27} {times[-1][0]:5.1f} s CPU, {times[-1][1]:5.1f} s wall")
    click.echo(f"peak memory {peak_megabytes():.0f} MB")
    sys.exit(worst > LIMIT_MS or growth > GROWTH_LIMIT_MB)


if __name__ == "__main__":
    main()
