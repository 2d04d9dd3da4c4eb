"""Rebuilds the nets from nothing, in build/nets."""

import logging
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import cv2
import torch

from vision_models.training.recipe import SHARDS, TERMS, train
from vision_models.training.shards import render_shard

_WORK = Path("build/nets")


def _prepare() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # More threads would add up in another order, and give other weights.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


@click.command()
@click.option("--jobs", type=click.IntRange(1), default=1, help="Processes to use. The weights are the same.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
def main(jobs: int, resume: bool) -> None:
    """Render the scenes and train the three nets."""
    if _WORK.exists() and not resume:
        shutil.rmtree(_WORK)
    with ProcessPoolExecutor(jobs, initializer=_prepare) as pool:
        list(pool.map(partial(render_shard, _WORK), SHARDS))
        list(pool.map(partial(train, work=_WORK), TERMS))


if __name__ == "__main__":
    main()
