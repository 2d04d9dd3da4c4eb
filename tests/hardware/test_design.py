import csv
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from hardware import wiring
from hardware.cad.check import faults
from tray.lights.settings import LightSettings
from vision_models.training.render import our_tray

HARDWARE = Path(__file__).parents[2] / "hardware"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def dimensions(need, tmp_path):
    """Values as OpenSCAD itself works them out."""
    need(shutil.which("openscad"), "OpenSCAD is not on PATH")

    def dimensions(*names, camera="module3"):
        model, echo = tmp_path / "ask.scad", tmp_path / "ask.echo"
        model.write_text(f"include <{HARDWARE}/cad/dimensions.scad>\necho({', '.join(names)});")
        subprocess.run(["openscad", "-D", f'camera="{camera}"', "-o", echo, model], check=True)
        return tuple(float(each) for each in echo.read_text().removeprefix("ECHO:").split(","))

    return dimensions


def test_the_renderers_tray_is_the_one_that_is_printed(dimensions):
    assert dimensions("floor_length", "floor_width", "wall_height", "wall", "lens_height", "view[0]") == (
        *our_tray.FLOOR_MM,
        our_tray.WALL_HEIGHT_MM,
        our_tray.WALL_THICKNESS_MM,
        our_tray.CAMERA_HEIGHT_MM,
        our_tray.VIEW_DEGREES,
    )


@pytest.mark.parametrize(
    ("camera", "name", "view"),
    [("module3", "3", (66, 41)), ("module3_wide", "3 Wide", (102, 67)), ("module2", "2", (62.2, 48.8))],
)
def test_each_lens_sees_the_whole_tray_from_the_height_in_the_guide(dimensions, camera, name, view):
    (height,) = dimensions("lens_height", camera=camera)
    seen_at_the_rim = 2 * (height - 35) * np.tan(np.radians(view) / 2)
    assert 1.1 <= min(seen_at_the_rim / (250, 180)) < 1.17
    row = rf"\| Module {name} \|.*\| {height:.0f} mm \|"
    assert re.search(row, (HARDWARE / "README.md").read_text())


def test_the_wiring_diagram_is_up_to_date():
    assert (HARDWARE / "pictures/wiring.svg").read_text(encoding="utf-8") == wiring.draw(
        LightSettings()
    ) + "\n"


def test_the_diagram_and_the_guide_show_the_codes_default_pins():
    header = {17: 11, 27: 13, 22: 15, 23: 16, 24: 18, 25: 22}
    settings = LightSettings()
    groups = ElementTree.parse(HARDWARE / "pictures/wiring.svg").iter(f"{SVG}g")
    words = {group.get("id"): [text.text for text in group.iter(f"{SVG}text")] for group in groups}
    guide = (HARDWARE / "README.md").read_text(encoding="utf-8")
    for name, gpio in {**settings.led_pins, "button": settings.button}.items():
        assert f"pin {header[gpio]}, GPIO {gpio}" in words[name]
        assert ("330 Ω" in words[name]) == (name != "button")
        assert f"| {name.capitalize()} | {header[gpio]} | {gpio} |" in guide


def test_the_guides_prices_are_the_parts_lists():
    with (HARDWARE / "parts.csv").open() as file:
        parts = list(csv.DictReader(file))
    guide = (HARDWARE / "README.md").read_text(encoding="utf-8")
    for build in ("printed", "no-printer"):
        total = sum(
            int(part["estimated_usd"]) for part in parts if part["build"] in (build, "both", "optional")
        )
        assert f"${round(total, -1)}" in guide


def tetrahedron(size):
    corners = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]) * float(size)
    return corners[[(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]]


@pytest.mark.parametrize(
    ("mesh", "expected"),
    [
        (tetrahedron(220), []),
        (tetrahedron(221), ["does not fit a 220 mm bed"]),
        (tetrahedron(10)[1:], ["is not watertight"]),
        (tetrahedron(10)[:, ::-1], ["is inside out"]),
        (tetrahedron(10) + 1, ["does not lie on the bed"]),
        (np.concatenate([tetrahedron(10), tetrahedron(10) + 20]), ["is in more than one piece"]),
        (tetrahedron(10)[:0], ["is empty"]),
    ],
)
def test_the_check_of_printed_parts_can_fail(mesh, expected):
    assert faults(mesh) == expected


def test_the_installer_refuses_a_32_bit_system_before_it_changes_anything(tmp_path):
    for name in ("dirname", "realpath"):
        (tmp_path / name).symlink_to(shutil.which(name))
    (tmp_path / "dpkg").write_text("#!/bin/sh\necho armhf\n")
    (tmp_path / "dpkg").chmod(0o755)
    done = subprocess.run(
        [HARDWARE / "install.sh"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs 64-bit Raspberry Pi OS" in done.stderr
