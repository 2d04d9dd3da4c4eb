"""Follows a scripted evening of rendered throws. Exits 1 if any is missed, doubled, invented or wrong.

It needs pybullet. A throw costs about two seconds, nearly all of it rendering.
"""

import statistics
import sys
from collections.abc import Iterator

import click

from tray.camera.camera import Frame
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reader import Reader
from vision_models.training.motion.evening import evening
from vision_models.training.motion.judge import Verdict, judge
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import Landing, read_truth

_PROMPT_MS = 250


@click.command(help=__doc__)
@click.option("--throws", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--perfect-reader", is_flag=True, help="Take faces from the script, not from the nets.")
def main(throws: int, seed: int, perfect_reader: bool) -> None:
    in_view: dict[Landing, int] = {}

    def frames() -> Iterator[Frame]:
        for sitting in evening(throws, seed):
            in_view.update(zip(sitting.landings, sitting.in_view, strict=True))
            yield from sitting.frames

    pipeline = Pipeline(read_truth if perfect_reader else Reader().read)
    verdict = judge(list(throws_in(frames(), pipeline)), list(in_view))
    click.echo(f"{len(in_view)} throws\n{verdict.report()}")
    for name, spans in verdict.spans(in_view).items():
        ms = [1000 * (throw.frame - frame) / FPS for frame, throw in spans]
        click.echo(
            f"{name}: median {statistics.median(ms):.0f} ms, "
            f"{sum(each <= _PROMPT_MS for each in ms)} within {_PROMPT_MS} ms"
        )
    _report_slow_throws(verdict, in_view)
    sys.exit(verdict.failed)


def _report_slow_throws(verdict: Verdict, in_view: dict[Landing, int]) -> None:
    for landing, (_, whole) in verdict.said.items():
        waited, hidden = (1000 * (each - landing.rested) / FPS for each in (whole.frame, in_view[landing]))
        if waited > _PROMPT_MS:
            click.echo(
                f"  frame {landing.rested}: {waited:.0f} ms, with a die hidden for the first {hidden:.0f}"
            )


if __name__ == "__main__":
    main()
