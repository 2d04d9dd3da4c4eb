"""Fails unless two installations of `tray` read the same dice in rendered frames and real photos."""

import json
import subprocess
import sys
from pathlib import Path

pictures = [
    *Path("tray/demo").glob("*.jpg"),
    *sorted(Path("../shared/photos/overhead").glob("*/images/*"))[::16],
]
readers = [
    subprocess.Popen([tray, "read", "--json", *pictures], stdout=subprocess.PIPE) for tray in sys.argv[1:]
]
answers = [
    [sorted(die["face"] for die in json.loads(line)["dice"]) for line in reader.communicate()[0].splitlines()]
    for reader in readers
]
differences = [f"{path}: {a} and {b}" for path, a, b in zip(pictures, *answers, strict=True) if a != b]
print(f"{len(pictures) - len(differences)} of {len(pictures)} pictures read alike")
sys.exit("\n".join(differences) or None)
