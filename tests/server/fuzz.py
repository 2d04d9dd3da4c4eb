"""Schemathesis against a tray of its own on loopback: python -m tests.server.fuzz [EXAMPLES [SEED]]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tray.app.wiring import running
from tray.demo.party import seat_party
from tray.table.engine.commands import Throw

LEFT_OUT = (
    "events",  # Never ends.
    "leave_seat",  # These two would take away the run's own seat.
    "revoke_seat",
    "set_discord",  # These two would make the tray connect to generated addresses.
    "set_mqtt",
)


def main(examples="20", seed="1"):
    with tempfile.TemporaryDirectory() as folder, running(Path(folder) / "game") as tray:
        seat_party(tray.table)
        for wild in range(1, 7):
            tray.table.do(Throw((2, 5), wild))
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{tray.url}api/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {tray.seats.claim().token}"),
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--phases", "fuzzing", "--seed", seed),
            *("--generation-database", "none", "--suppress-health-check", "all", "--warnings", "off"),
        ]
        every_route = [word for name in LEFT_OUT for word in ("--exclude-operation-id", name)]
        # One route takes all two dozen commands, so it gets a longer run of its own.
        runs = {int(examples): every_route, int(examples) * 15: ["--include-operation-id", "command"]}
        return max(
            subprocess.run([*command, "--max-examples", str(count), *which], cwd=folder).returncode
            for count, which in runs.items()
        )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
