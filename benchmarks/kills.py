"""Kills a table at random moments, and counts the acknowledged commands that are lost."""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tray.app.games import GAMES
from tray.table.engine import commands
from tray.table.seat import GM
from tray.table.table import Table

KILLS = 100


def keep_playing(folder: Path, run: str) -> None:
    """Prints the key of each command once the table has acknowledged it."""
    print(flush=True)
    with Table(folder, GAMES) as table:
        for count in itertools.count():
            key = f"{run}-{count}"
            if table.do(commands.Throw((count % 6 + 1,), 3), key=key).saved:
                print(key, flush=True)


def kill_and_count(folder: Path, kills: int) -> tuple[int, int]:
    """The commands acknowledged, and how many of them were lost. One kill in four falls into start-up."""
    rng, acknowledged, lost = random.Random(0), 0, 0
    for run in range(kills):
        command = [sys.executable, "-m", "benchmarks.kills", str(folder), str(run)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
        ) as player:
            assert player.stdout
            lines = [player.stdout.readline() for _ in range(1 + (rng.randint(1, 20) if run % 4 else 0))]
            time.sleep(rng.uniform(0, 0.02))
            player.kill()
            keys = [line.strip() for line in (*lines[1:], *player.stdout) if line.endswith("\n")]
        with Table(folder, GAMES) as table:
            if table.storage().notice or not table.storage().saved:
                raise SystemExit(f"After kill {run + 1}: {table.storage()}")
            newest = max((roll.id for roll in table.rolls(GM, 1)), default=0)
            for key in keys:
                # Sent again with its key, a command that was kept does nothing, and one that was lost throws.
                throw = commands.Throw((int(key.partition("-")[2]) % 6 + 1,), 3)
                number = table.do(throw, key=key).entry.roll or 0
                lost += number > newest or table.roll(number, GM).total != throw.faces[0] + 3
        acknowledged += len(keys)
    return acknowledged, lost


def main() -> None:
    if len(sys.argv) > 1:
        keep_playing(Path(sys.argv[1]), sys.argv[2])
    with tempfile.TemporaryDirectory() as folder:
        acknowledged, lost = kill_and_count(Path(folder), KILLS)
    print(f"{KILLS} kills: {acknowledged} commands acknowledged, {lost} lost")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
