import gc

import pytest

from tests.camera.rigs import build


@pytest.fixture
def rig(kind, monkeypatch, tmp_path, need):
    camera, device = build(kind, monkeypatch, tmp_path, need)
    yield camera, device
    camera.close()
    if getattr(device, "busy", False):
        gc.collect()  # What a failed open leaves behind must not surface in a later test.
