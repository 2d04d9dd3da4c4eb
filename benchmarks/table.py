"""The table with an empty journal and with 50,000 rolls: start-up, a command, the views, and memory."""

import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import journals
from tray.app.games import GAMES
from tray.table.engine import commands
from tray.table.seat import GM, PUBLIC
from tray.table.store import database
from tray.table.table import Table

ROLLS = 50_000
_THROWS = 150


def measure(folder: Path) -> dict[str, float]:
    """Runs in a process of its own, so that the memory is the table's. Times are in milliseconds."""
    taken: dict[str, list[tuple[float, float]]] = {}

    def timed(name: str, work: Callable[[], object]) -> None:
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        taken.setdefault(name, []).append((time.perf_counter() - wall, time.process_time() - cpu))

    def start() -> None:
        with Table(folder, GAMES) as table:
            table.view(GM)

    timed("start-up", start)
    rng = random.Random(1)
    with Table(folder, GAMES) as table:
        for _ in range(_THROWS):
            label = commands.Describe({"who": rng.randint(1, 4), "skill": "dex", "dn": 10})
            for command in (label, journals.thrown(rng, 3)):
                timed("command", lambda: table.do(command))  # noqa: B023
                timed("both views", lambda: (table.view(GM), table.view(PUBLIC)))
    figures = {
        f"{name}, {clock} ms": 1000 * statistics.median(each[index] for each in times)
        for name, times in taken.items()
        for index, clock in enumerate(("wall", "CPU"))
    }
    return figures | {"peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000}


def main() -> None:
    """Prints both columns. Given a folder, it instead measures that one and prints JSON."""
    if len(sys.argv) > 1:
        print(json.dumps(measure(Path(sys.argv[1]))))
        return
    columns = []
    for rolls in (0, ROLLS):
        with tempfile.TemporaryDirectory() as name:
            if rolls:
                journals.fill(Path(name), rolls)
            else:
                with Table(Path(name), GAMES) as table:
                    journals.seat_the_cast(table)
            size = {"journal, MB": (Path(name) / database.FILE_NAME).stat().st_size / 1e6}
            output = subprocess.check_output([sys.executable, "-m", "benchmarks.table", name])
            columns.append(json.loads(output) | size)
    print(f"{'':22}{'no rolls':>10}{f'{ROLLS:,}':>10}")
    for name in columns[0]:
        print(f"{name:22}{columns[0][name]:10.1f}{columns[1][name]:10.1f}")


if __name__ == "__main__":
    main()
