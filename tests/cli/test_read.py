"""`tray read` and `tray score`, run as a user runs them."""

import json
import subprocess
import sys

import cv2
import numpy as np
import pytest

from vision_models.training.render.bodies import plain_die
from vision_models.training.render.optics import develop
from vision_models.training.render.our_tray import empty_tray, tray_camera


@pytest.fixture(scope="module")
def photo():
    """A 3, a 5 and a red 6."""
    white, red = plain_die(), plain_die("#c01818", "#f4f4f4")
    dice = [white.lying(-50, 10, 3, 0.2), white.lying(0, -20, 5, 0.9), red.lying(50, 20, 6, 0.5)]
    stage = empty_tray(np.random.default_rng(0), tray_camera(800, 450))
    return cv2.imencode(".jpg", develop(stage.holding(dice).light))[1].tobytes()


@pytest.fixture
def tray(tmp_path, photo):
    (tmp_path / "throw.jpg").write_bytes(photo)

    def tray(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "tray", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    return tray


def test_bad_files_get_a_line_each_and_the_rest_are_read(tray, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.jpg").write_text("3 5 6")
    names = ["missing.jpg", "empty.jpg", "throw.jpg", "notes.jpg", "."]
    done = tray("read", *names, "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["image"], "error" in line) for line in lines] == [(n, n != "throw.jpg") for n in names]
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 4)
    good = lines[2]
    assert (good["sure"], good["wild_sure"], good["doubts"]) == (True, True, [])
    assert [(die["face"], die["colour"], die["wild"], die["sure"]) for die in good["dice"]] == [
        (3, "white", False, True),
        (5, "white", False, True),
        (6, "red", True, True),
    ]


def test_the_verdict_for_a_person_and_a_marked_picture(tray, tmp_path):
    done = tray("read", "throw.jpg", "throw.jpg", "--code", "3d + 1", "--dn", "15", "--annotate", "out")
    assert done.returncode == 0
    assert "3 + 5 + Wild 6 + 1 = 15 against DN 15" in done.stdout
    assert "Advantage" in done.stdout
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"throw-marked.jpg", "throw-marked-2.jpg"}


def test_only_the_named_colour_is_wild(tray):
    line = json.loads(tray("read", "throw.jpg", "--json", "--wild", "Blue", "--die-size", "35").stdout)
    assert [die["wild"] for die in line["dice"]] == [False] * 3
    assert (line["sure"], line["wild_sure"]) == (True, False)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--code", "5D"], 1, "5"),
        (["--wild", "dull"], 1, "Use one of"),
        (["--die-size", "0"], 2, "--die-size"),
    ],
)
def test_bad_options_name_their_cause(tray, options, status, cause):
    done = tray("read", "throw.jpg", *options)
    assert done.returncode == status
    assert cause in done.stderr


def test_score_counts_whole_pictures(tray, tmp_path, photo):
    for name, faces in (("right", [3, 5, 6]), ("wrong", [3, 4, 6])):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.jpg").write_bytes(photo)
        (tmp_path / name / "labels.jsonl").write_text(
            json.dumps({"image": "a.jpg", "faces": faces, "wild": 6})
        )
    done = tray("score", "right", "wrong", "--failures", "sheet.png")
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[1:]] == [
        "right 1 1 100.0% 0 0 0.0% 1 of 1, 0 wrong",
        "wrong 1 0 0.0% 1 0 0.0% 1 of 1, 0 wrong",
        "all 2 1 50.0% 1 0 0.0% 2 of 2, 0 wrong",
    ]
    assert cv2.imread(str(tmp_path / "sheet.png")).std() > 10


def test_score_of_a_folder_without_labels(tray):
    done = tray("score", ".")
    assert done.returncode == 1
    assert "labels.jsonl" in done.stderr
