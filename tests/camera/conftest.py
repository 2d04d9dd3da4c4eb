import gc

import pytest

from tests.camera.rigs import STREAMS, build


@pytest.fixture
def rig(kind, monkeypatch, tmp_path, need):
    camera, device = build(kind, monkeypatch, tmp_path, need)
    yield camera, device
    camera.close()
    if kind in STREAMS:
        device.switch_off()
    if getattr(device, "busy", False):
        gc.collect()  # What a failed open leaves behind must not surface in a later test.
