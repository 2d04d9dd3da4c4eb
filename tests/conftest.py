import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def need():
    """Skips a test that lacks something from outside the checkout. In CI it fails instead."""

    def need(found, reason):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return found

    return need


@pytest.fixture(scope="session")
def shared(need):
    folder = Path(__file__).resolve().parents[2] / "shared"
    need(folder.is_dir(), "the real photos, videos and worked rule cases are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def chromium_path(need):
    return need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on PATH")
