"""Follows the real videos at many frame rates, crops and turns. Exits 1 if any throw comes out wrong."""

import sys
from collections import Counter
from pathlib import Path

import click
import cv2

from tests.throws.real_videos import CLIPS, SIDES, TURNS, Framing, Rate, every_phase, faults, labels_of, play

_VIDEOS = Path(__file__).parents[2] / "shared" / "videos"
_RATES = every_phase(1, 2, 3)
# 25, 20, 12 and 7.5 frames a second, and frames dropped at random.
_OTHER_RATES = [Rate(1.2), Rate(1.5), Rate(2.5), *every_phase(4), *(Rate(4, seed=n) for n in range(3))]


@click.command()
@click.option("--videos", default=_VIDEOS, type=click.Path(exists=True, path_type=Path))
def main(videos: Path) -> None:
    """Prints each fault, and then the totals."""
    cv2.setNumThreads(1)
    variants = {
        Framing(): _RATES + _OTHER_RATES,
        Framing(SIDES): _RATES + _OTHER_RATES,
        Framing(SIDES, 0.25): _RATES,
        **{Framing((side,), margin): _RATES for side in SIDES for margin in (1, 0.25)},
        **{Framing(SIDES, 0.5, turn): _RATES for turn in TURNS},
    }
    totals: Counter[str] = Counter()
    for clip in CLIPS:
        throws = labels_of(videos / clip)["throws"]
        for run in play(videos / clip, variants):
            found = faults(run, throws)
            for fault in found:
                click.echo(f"{clip}, {run.framing}, {run.rate}: {fault}")
            sure = sum(lines[-1][1].sure for lines in run.lines.values())
            totals.update(throws=len(throws), sure=sure, faults=len(found))
    click.echo(", ".join(f"{count} {name}" for name, count in totals.items()))
    sys.exit(bool(totals["faults"]))


if __name__ == "__main__":
    main()
