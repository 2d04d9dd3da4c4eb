"""Renders the frames that `tray bench` reads."""

from pathlib import Path

import cv2
import numpy as np

from vision_models.training.render.bodies import plain_die
from vision_models.training.render.our_tray import empty_tray, tray_camera
from vision_models.training.tray_throws import SHOP_DICE, Group

if __name__ == "__main__":
    rng = np.random.default_rng(1)
    stage = empty_tray(rng, tray_camera(1280, 960))
    group = Group(stage, plain_die(*SHOP_DICE["white"]), plain_die(*SHOP_DICE["red"]))
    for count in (6, 20, 60):
        path = Path(__file__).parents[2] / "tray" / "demo" / f"bench-{count}.jpg"
        cv2.imwrite(str(path), group.picture(rng, group.throw(rng, count)), [cv2.IMWRITE_JPEG_QUALITY, 88])
