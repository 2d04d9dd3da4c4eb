"""Renders one throw, and its true faces, for the installed `tray read` to be tried on."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from vision_models.training.render import bodies, optics, our_tray

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    rng = np.random.default_rng(1)
    wild, plain = bodies.plain_die("#c01818", "#ffffff"), bodies.plain_die("#f0ece0", "#101010")
    dice = our_tray.scatter(rng, [wild, plain, plain, plain, plain])
    scene = our_tray.empty_tray(rng).holding(dice)
    cv2.imwrite(str(folder / "rendered.png"), optics.develop(scene.light, 1.0))
    truth = {"faces": [die.top for die in dice[1:]], "wild": dice[0].top}
    (folder / "rendered.json").write_text(json.dumps(truth))
