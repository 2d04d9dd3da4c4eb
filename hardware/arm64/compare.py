"""Holds each line of `tray read --json` against the true faces, in the .json file beside its picture."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    readings = [json.loads(line) for line in sys.stdin]
    assert readings
    for reading in readings:
        truth = json.loads(Path(reading["image"]).with_suffix(".json").read_text())
        plain = sorted(die["face"] for die in reading["dice"] if not die["wild"])
        wild = [die["face"] for die in reading["dice"] if die["wild"]]
        print(f"{reading['image']}: {plain}, Wild Die {wild}, sure: {reading['sure']}")
        assert (plain, wild) == (sorted(truth["faces"]), [truth["wild"]]), truth
