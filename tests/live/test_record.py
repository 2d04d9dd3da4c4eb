"""`tray record` and the timings of `tray bench`, with the real reader."""

import json

import pytest
from click.testing import CliRunner

from tests.recordings.player import path_of
from tray.camera.recording import Recording
from tray.cli.main import main
from tray.labelled.cases import load_cases
from tray.live.timing import announcement_ms, idle_ms


@pytest.fixture
def run(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text(f'[storage]\ndata = "{tmp_path / "data"}"\n')
    return lambda *arguments: CliRunner().invoke(
        main, [*map(str, arguments)], env={"TRAY_CONFIG": str(config)}
    )


@pytest.fixture
def unpaced(monkeypatch):
    monkeypatch.setattr("tray.camera.choose.Recording", lambda path, **_: Recording(path))


def test_recorded_throws_can_be_scored_and_a_second_run_adds_to_them(run, unpaced, tmp_path):
    folder = tmp_path / "my throws"
    assert run("record", folder, "--camera", path_of("short_pool")).exit_code == 0
    assert "Saved 1." in run("record", folder, "--camera", path_of("short_pool"), "--throws", 1).output
    cases = [(case.faces, case.wild) for case in load_cases(folder)]
    assert cases == [((2, 3, 5), 3), ((2, 3, 4, 5), 3), ((2, 3, 5), 3)]
    scored = run("score", folder, "--json")
    total = json.loads(next(line for line in scored.stdout.splitlines() if '"all"' in line))
    assert (scored.exit_code, total["pictures"], total["exact"], total["in_doubt"]) == (0, 3, 3, 0)


@pytest.mark.parametrize(
    ("folder", "camera", "complaint"),
    [("new", "none", "needs a camera"), ("file", "check", "Cannot write"), ("new", "file", "no frames")],
)
def test_what_cannot_be_recorded_is_explained(run, tmp_path, folder, camera, complaint):
    (tmp_path / "file").write_text("text")
    cameras = {"none": "none", "check": path_of("check"), "file": tmp_path / "file"}
    result = run("record", tmp_path / folder, "--camera", cameras[camera])
    assert result.exit_code == 1
    assert complaint in result.output


def test_the_timings_count_from_the_rest_and_include_the_listener():
    heard = []
    assert announcement_ms(path_of("complication"), lambda throw, _: heard.append(throw.number)) > 60
    assert set(heard) == {1}
    assert idle_ms(path_of("complication"), frames=30) > 0
