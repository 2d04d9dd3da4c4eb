from functools import cache

import numpy as np
import pytest

from tray.vision.reader import Reader
from vision_models.training.render.optics import add_grain, develop
from vision_models.training.render.our_tray import DIFFUSE, die_size_px, empty_tray, tray_camera


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def photograph():
    """Bodies in our tray, as its camera sees them. `relight` may alter the light before the exposure."""

    @cache
    def tray(felt, lighting, tilt):
        return empty_tray(np.random.default_rng(0), tray_camera(tilt=tilt), lighting, felt=felt)

    def photograph(bodies, *, felt="#24513f", lighting=DIFFUSE, tilt=0.0, gain=1.0, blur=0.7, relight=None):
        light = tray(felt, lighting, tilt).holding(bodies).light
        return add_grain(develop(relight(light) if relight else light, gain, blur), np.random.default_rng(1))

    return photograph


@pytest.fixture(scope="session")
def read(reader, photograph):
    """Reads such a picture as the live tray does, with the dice's size known."""
    return lambda bodies, **how: reader.read(photograph(bodies, **how), die_size_px(tray_camera()))
