"""Rebuilds both nets from nothing, in build/nets."""

import logging
from pathlib import Path

import cv2
import torch

from vision_models.training.stages import STAGES, run

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # More threads would add up in another order, and give other weights.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    work = Path("build/nets")
    for earlier in work.glob("*.onnx"):
        earlier.unlink()
    for seed, stage in enumerate(STAGES):
        logging.info("stage %d of %d: %s", seed + 1, len(STAGES), stage)
        run(stage, seed, work)
