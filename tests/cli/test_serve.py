import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.camera.phone import Phone
from tests.recordings.player import frames_of
from tests.server.wire import Stream, ask, until
from tray.app.wiring import running
from tray.cli.main import main


@contextmanager
def started(*words, **environment):
    command = [sys.executable, "-m", "tray", *map(str, words), "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as process:
        try:
            found = re.search(r"http://\S+/", process.stdout.readline())
            assert found, process.stderr.read()
            yield process, found[0]
        finally:
            process.kill()


@pytest.fixture
def config(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text(f'[server]\nhost = "127.0.0.1"\n[storage]\ndata = "{tmp_path / "game"}"\n')
    return file


def test_serve_tells_systemd_plays_and_stops_cleanly_with_a_stream_open(tmp_path, config):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(60)
        unit = {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "1000000"}
        with started("serve", "--camera", "none", "--config", config, **unit) as (process, url):
            assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
            token = ask(url, "POST", "/seat", {})[1]["token"]
            assert ask(url, "POST", "/throws", {"faces": [2, 3], "wild": 6}, token)[0] == 201
            systemd.close()
            with Stream(url) as stream:
                process.send_signal(signal.SIGTERM)
                assert stream.ends()
            assert process.wait(60) == 0
            assert "Traceback" not in process.stderr.read()
    with running(tmp_path / "game") as tray:
        assert ask(tray.url, "GET", "/rolls")[1]["rolls"][0]["total"] == 11


def test_the_demo_reads_its_recording_and_leaves_nothing_behind(tmp_path):
    with started("demo", TMPDIR=str(tmp_path)) as (process, url):
        with Stream(url) as stream:
            view = stream.until(lambda view: view["rolls"] and view["rolls"][0]["who"])
        assert view["demo"]
        assert {die["source"] for die in view["rolls"][0]["dice"]} == {"camera"}
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")
        assert process.returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_phones_stream_is_a_camera_and_its_stall_is_told_and_outlived(config):
    phone = Phone("http", next(frames_of("check")).picture())
    phone.fps, stream = 15, phone.url.replace("//", "//ada:hunter2@")
    try:
        with started("serve", "--camera", stream, "--config", config, http_proxy="") as (_, url):
            for phone.stalled, state in [(False, "ok"), (True, "fault"), (False, "ok")]:
                until(lambda state=state: ask(url, "GET", "/health")[1]["camera"]["camera"] == state)
                assert "hunter2" not in str(ask(url, "GET", "/view"))
    finally:
        phone.switch_off()


def refusal(config, *words):
    result = CliRunner().invoke(main, ["serve", "--config", str(config), "--camera", "none", *words])
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    return result.output


def test_a_second_copy_says_how_to_stop_the_first_and_touches_nothing(tmp_path, config):
    with socket.create_server(("127.0.0.1", 0)) as first:
        assert "systemctl stop" in refusal(config, "--port", str(first.getsockname()[1]))
    assert not (tmp_path / "game").exists()


def test_a_wrong_camera_is_named(config):
    assert "neither a camera nor a recording" in refusal(config, "--camera", "webcam")


@pytest.mark.skipif(sys.platform != "linux", reason="counts descriptors in /proc")
def test_a_tray_that_has_stopped_leaves_no_thread_or_descriptor(tmp_path):
    def held():
        return set(threading.enumerate()), len(list(Path("/proc/self/fd").iterdir()))

    threads, descriptors = held()
    with running(tmp_path) as tray:
        stream = Stream(tray.url)
        ask(tray.url, "POST", "/throws", {"wild": 3}, tray.seats.claim().token)
    stream.close()
    until(lambda: held()[0] <= threads and held()[1] <= descriptors, 20)
