"""From the Health screen's route and from `tray doctor`, to `tray watch`."""

import io
import json
import logging
import shutil
import zipfile

import numpy as np
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory

from tests.camera.rigs import PI, build, picamera2_warnings
from tests.recordings.player import ScriptedCamera, frames_of, path_of, read_truth, truth_of
from tests.server.device import Device
from tests.server.wire import until
from tray.app import fault_report
from tray.app.config import Config
from tray.app.wiring import running
from tray.bridges.discord.bridge import DiscordSettings
from tray.bridges.mqtt.settings import MqttSettings
from tray.cli.main import main
from tray.live import footage
from tray.live.setup import Setup
from tray.throws.pipeline import Pipeline

WEBHOOK = "http://127.0.0.1:9/api/webhooks/123/Short-Token"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def replayed(report):
    """The faces that each throw ends with."""
    lines = [json.loads(line) for line in run("watch", report, "--json").stdout.splitlines()]
    return list({line["throw"]: sorted(die["face"] for die in line["dice"]) for line in lines}.values())


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def report_of(tray):
    reply = Device(tray, tray.seats.claim("tablet").token).get("/fault-report")
    assert (reply.status_code, reply.mimetype) == (200, "application/zip")
    return reply.data


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Made a minute after a throw, a second one among its dice, and a press of the button."""
    camera, folder = ScriptedCamera(), tmp_path_factory.mktemp("tray")
    with running(folder, camera, pin_factory=MockFactory(), read=read_truth) as tray:
        camera.play("short_pool")
        camera.next()
        camera.idle(20)
        tray.live.count_now()
        camera.idle(40)
        tray.live.read_upload(next(frames_of("check")).picture())
        (folder / "report.zip").write_bytes(report_of(tray))
    return folder / "report.zip"


def test_tray_watch_replays_the_throws_that_the_tray_saw(report):
    assert replayed(report) == [[2, 3, 5], [4], [2, 3, 4, 5]]
    shots = json.loads(unpacked(report.read_bytes())["frames.json"])["shots"]
    assert {each["said"][:7] for each in shots} == {"", "Throw 1", "Throw 2", "Throw 3"}


def test_it_has_the_findings_the_versions_and_the_present_picture(report):
    files = unpacked(report.read_bytes())
    told = json.loads(files["report.json"])
    marks = {each["topic"]: each["mark"] for each in told["findings"]}
    assert [marks[each] for each in ("Camera", "Focus", "Light", "Storage", "Journal")] == ["ok"] * 5
    assert "640 x 360, 30 frames a second" in told["findings"][0]["words"]
    assert told["versions"]["numpy"] == np.__version__
    assert files["now.jpg"].startswith(b"\xff\xd8")


def test_a_report_that_was_unpacked_or_packed_again_is_replayed_too(report, tmp_path):
    shutil.unpack_archive(report, tmp_path / "top/report")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "top")
    assert replayed(tmp_path / "top/report")[0] == replayed(again)[0] == [2, 3, 5]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda files: files.pop("frames.json"), "is not a fault report"),
        (lambda files: files.update({"frames.json": b"{"}), "is damaged"),
        (lambda files: files.update({"frames.json": b'{"version": 2}'}), "from a newer Wild Tray"),
        (lambda files: files.pop(max(each for each in files if "frames/" in each)), "is damaged"),
        (lambda files: files.update({each: b"" for each in files if "stills/" in each}), "cannot be read"),
        (lambda files: files.update({each: bytes(9_000_000) for each in ["frames.json"]}), "larger than any"),
    ],
)
def test_a_spoilt_report_gets_one_line(report, tmp_path, spoil, complaint):
    files = unpacked(report.read_bytes())
    spoil(files)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    result = run("watch", tmp_path / "a.zip")
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert complaint in result.output


def test_a_half_copied_or_missing_report_gets_one_line(report, tmp_path):
    assert "no fault report at" in run("watch", tmp_path / "a.zip").output
    (tmp_path / "a.zip").write_bytes(report.read_bytes()[:100_000])
    assert "cut short" in run("watch", tmp_path / "a.zip").output


def test_only_the_newest_frames_and_stills_are_kept(monkeypatch):
    monkeypatch.setattr(footage, "_MOST_STILLS", 2)
    kept, pipeline = footage.Footage(), Pipeline(read_truth)
    for frame in frames_of("short_pool"):
        if handover := pipeline.watch(frame):
            kept.keep(handover, frame.small, None)
    names = kept.files(Setup())
    stills, frames = (
        sorted(each[7:] for each in names if each.startswith(f"{kind}/")) for kind in ("stills", "frames")
    )
    assert (len(stills), stills[0]) == (2, frames[0])
    assert int(stills[-1][:-4]) >= truth_of("short_pool").landings[-1].rested


def test_the_log_outlasts_a_restart_and_no_secret_gets_out(tmp_path):
    config = Config().with_camera("ada:p%40ss/word@127.0.0.1:9/live/StreamKey?key=QueryKey")
    with running(tmp_path, pin_factory=MockFactory()) as tray:
        seated = tray.seats.claim("tablet")
        tray.bridges.set("discord", DiscordSettings(on=False, url=WEBHOOK))
        tray.bridges.set("mqtt", MqttSettings(on=False, host="127.0.0.1", user="a", password="correct horse"))
        quoted = [WEBHOOK, "/api/webhooks/123/Short-Token", "correct horse", "p@ss/word", seated.token]
        logging.getLogger("a.library").error("It broke on %s", [*quoted, "rtsp://b:OldWord@cam/OldKey"])
    with running(tmp_path, pin_factory=MockFactory(), config=config) as tray:
        assert Device(tray).get("/fault-report").status_code == 401
        files = unpacked(Device(tray, seated.token).get("/fault-report").data)
    assert b"It broke on" in files["log.txt"]
    assert (
        json.loads(files["report.json"])["configuration"]["camera"]["source"] == "http://127.0.0.1:9/(hidden)"
    )
    secrets = ["Short-Token", "horse", "ss/word", "Key", "OldWord", seated.token, seated.recovery]
    assert [each for each in secrets if each.encode() in b"".join(files.values())] == []


@picamera2_warnings
@pytest.mark.parametrize(("kind", "setting"), [(PI[0], "ExposureTime"), ("webcam", "AUTO_EXPOSURE")])
def test_the_cameras_settings_are_in_it_or_else_its_fault(kind, setting, monkeypatch, tmp_path, need):
    camera, device = build(kind, monkeypatch, tmp_path, need)
    with running(None, camera, pin_factory=MockFactory()) as tray:
        until(lambda: tray.live.picture())
        assert json.loads(unpacked(tray.fault_report())["report.json"])["camera"][setting] > 0
        device.stalled = True
        until(lambda: tray.live.status().problem)
        [first, *_] = json.loads(unpacked(tray.fault_report())["report.json"])["findings"]
        assert (first["mark"], first["topic"]) == ("FAULT", "Camera")
        device.stalled = False


@pytest.fixture
def doctor(tmp_path):
    (tmp_path / "config.toml").write_text('[server]\nhost = "127.0.0.1"')
    return lambda *words: run(
        "doctor", "--data", tmp_path / "data", "--config", tmp_path / "config.toml", *words
    )


def test_the_doctor_films_a_throw_and_leaves_nothing_else_behind(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(fault_report, "FILMING_SECONDS", 300)  # The recording ends long before.
    result = doctor("--camera", path_of("complication"), "--report", tmp_path / "fault.zip")
    assert f"The fault report is {tmp_path / 'fault.zip'}" in result.output
    assert replayed(tmp_path / "fault.zip") == [list(truth_of("complication").landings[0].faces)]
    assert not (tmp_path / "data").exists()


def test_the_doctor_reports_a_camera_that_will_not_open_to_standard_output(doctor, tmp_path):
    result = doctor("--camera", tmp_path / "absent.mp4", "--report", "-")
    assert (result.exit_code, "FAULT  Camera" in result.stderr) == (1, True)
    assert json.loads(unpacked(result.stdout_bytes)["report.json"])["findings"][0]["mark"] == "FAULT"
    (tmp_path / "fault.zip").write_bytes(result.stdout_bytes)
    assert "holds no frames" in run("watch", tmp_path / "fault.zip").output
