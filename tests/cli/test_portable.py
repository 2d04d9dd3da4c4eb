"""Windows and macOS, as far as Linux can play them. `make lint` also checks the types for both."""

import importlib.util
import io
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.wire import ask
from tray.app import addresses
from tray.cli.main import main

WITHOUT_UNIX = [sys.executable, str(Path(__file__).with_name("without_unix.py"))]


def test_every_command_loads_without_unix():
    listed = subprocess.run([*WITHOUT_UNIX, "--help"], capture_output=True, text=True, check=True).stdout
    assert all(f"  {name} " in listed for name in ("serve", *main.list_commands(None)))


def test_a_roll_is_stored_and_the_tray_stops_cleanly_without_unix(tmp_path):
    flags = ["--camera", "none", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*WITHOUT_UNIX, "serve", *flags], text=True, **pipes) as process:
        try:
            url = re.search(r"http://\S+/", process.stdout.readline())
            assert url, process.stderr.read()
            token = ask(url[0], "POST", "/seat", {})[1]["token"]
            assert ask(url[0], "POST", "/throws", {"faces": [2, 3], "wild": 6}, token)[0] == 201
            assert ask(url[0], "GET", "/health")[1]["storage"]["saved"]
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.fixture
def folder_on_windows(monkeypatch, tmp_path):
    """Reads the data folder from a line of the configuration, with the module as Windows would load it."""
    spec = importlib.util.find_spec("tray.app.config")
    config = importlib.util.module_from_spec(spec)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        spec.loader.exec_module(config)

    def read(written):
        (tmp_path / "config.toml").write_text(f"[storage]\r\ndata = {written}\r\n")
        try:
            return config.load_config(tmp_path / "config.toml").storage.data
        except config.ConfigError as error:
            return str(error)

    return read


@pytest.mark.parametrize("path", ["D:/tray", r"C:\Users\Ada\tray", r"\\nas\games", "~/tray"])
def test_windows_paths_are_full_paths(folder_on_windows, path):
    assert folder_on_windows(f"'{path}'") == path


@pytest.mark.parametrize("written", [r'"C:\Users\Ada"', r'"C:\\games\tray"', '"tray"', '"C:tray"'])
def test_a_backslash_that_toml_takes_for_an_escape_gets_the_cure(folder_on_windows, written):
    assert "with forward slashes" in folder_on_windows(written)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_a_laptop_gives_its_own_address(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
    monkeypatch.setattr("socket.gethostbyname_ex", lambda name: (name, [], ["127.0.0.1", "192.0.2.7"]))
    assert addresses.addresses("0.0.0.0", 80) == ["http://192.0.2.7:80/", "http://laptop.local:80/"]


def test_a_pipe_on_windows_gets_utf_8(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", pipe)
    main.callback()
    print("Łucja −1", end="", flush=True)
    assert pipe.buffer.getvalue() == "Łucja −1".encode()
