"""`tray watch`, with the real reader."""

import itertools
import json

import cv2
import pytest
from click.testing import CliRunner

from tests.recordings.player import frames_of, path_of, truth_of
from tray.cli.main import main

CLIPS = [
    "green-felt/dice.mp4",
    "imciechan-odd/test10es.mp4",
    "imciechan-odd/test11ess.mp4",
    "imciechan-odd/test6big.mp4",
    "tirada-red5/tirada_1.mp4",
    "tirada-red5/tirada_2.mp4",
    "tirada-red5/tirada_4.mp4",
]


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *map(str, arguments)])


def lines_by_throw(video):
    result = watch(video, "--json")
    assert result.exit_code == 0
    lines = map(json.loads, result.output.splitlines())
    return [list(same) for _, same in itertools.groupby(lines, lambda line: line["throw"])]


def faces(line):
    return sorted(die["face"] for die in line["dice"])


def wild(line):
    return [die["face"] for die in line["dice"] if die["wild"]]


@pytest.mark.parametrize("clip", CLIPS)
def test_real_throws_come_out_right_once_and_in_time(shared, clip):
    video = shared / "videos" / clip
    labels = json.loads((video.parent / "throws.json").read_text())["videos"]
    [expected] = [each["throws"] for each in labels if each["video"] == video.name]
    throws = lines_by_throw(video)
    assert [faces(lines[-1]) for lines in throws] == [each["faces"] for each in expected]
    for lines, truth in zip(throws, expected, strict=True):
        assert lines[-1]["frame"] <= truth["rest_frames"][0] + 12
        assert all(faces(line) == truth["faces"] for line in lines if line["sure"])
        if truth["wild"]:
            assert wild(lines[-1]) == [truth["wild"]]


def test_the_demo_is_read_rightly_and_never_waits_ten_seconds():
    truth = truth_of("demo")
    lasts = [lines[-1] for lines in lines_by_throw(path_of("demo"))]
    assert [(tuple(faces(line)), wild(line), line["sure"]) for line in lasts] == [
        (each.faces, [each.wild], True) for each in truth.landings
    ]
    assert [len(line["leftovers"]) for line in lasts] == [0, 3, 0, 0, 0, 0, 0, 0]
    length = cv2.VideoCapture(str(path_of("demo"))).get(cv2.CAP_PROP_FRAME_COUNT)
    frames = [line["frame"] for line in lasts] + [length + lasts[0]["frame"]]
    assert max(after - before for before, after in itertools.pairwise(frames)) < 300


def test_a_person_gets_words():
    [line] = watch(path_of("complication")).output.splitlines()
    assert line.startswith("Throw 1, frame ")
    assert "red 1 (Wild)" in line


def test_a_recording_without_throws_says_so(tmp_path):
    for number, frame in enumerate(itertools.islice(frames_of("check"), 8)):
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), frame.picture())
    assert watch(tmp_path).output.startswith("No throws.")
    assert watch(tmp_path, "--json").output == ""


@pytest.mark.parametrize("content", [None, b"", b"not a video"])
def test_a_bad_file_gets_one_line(tmp_path, content):
    if content is not None:
        (tmp_path / "a.mp4").write_bytes(content)
    result = watch(tmp_path / "a.mp4", "--json")
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    assert "a.mp4" in line


def test_a_half_copied_video_gives_its_throws_and_a_warning(tmp_path):
    video = tmp_path / "a.avi"
    writer = cv2.VideoWriter(str(video), int.from_bytes(b"MJPG", "little"), 30, (640, 360))
    pictures = [frame.picture() for frame in frames_of("complication")]
    for picture in pictures + pictures[-1:] * len(pictures):
        writer.write(picture)
    writer.release()
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    result = watch(video, "--json")
    assert tuple(faces(json.loads(result.stdout))) == truth_of("complication").landings[0].faces
    assert (result.exit_code, result.stderr.startswith("Warning: a.avi is cut short")) == (0, True)
