import cv2
import numpy as np
import pytest
from click import unstyle
from click.testing import CliRunner

from tray.app.addresses import addresses
from tray.cli.main import main


@pytest.fixture
def hostname(monkeypatch, tmp_path):
    """Stands in for `hostname -I`."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("socket.gethostname", lambda: "Dice.lan")

    def hostname(script):
        (tmp_path / "hostname").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "hostname").chmod(0o755)

    return hostname


def test_numbers_come_before_the_name(hostname):
    hostname("echo '192.0.2.7 2001:db8::7 192.0.2.9 '")
    assert addresses("0.0.0.0", 80) == [
        "http://192.0.2.7:80/",
        "http://192.0.2.9:80/",
        "http://dice.local:80/",
    ]


def test_a_computer_that_cannot_list_its_addresses_gives_its_name(hostname):
    hostname("exit 1")
    assert addresses("0.0.0.0", 8080) == ["http://dice.local:8080/"]


def test_a_chosen_host_is_the_only_address():
    assert addresses("::1", 8080) == ["http://[::1]:8080/"]


def test_the_printed_code_scans_as_the_address(hostname, tmp_path):
    hostname("echo 192.0.2.7")
    (tmp_path / "config.toml").write_text("server.port = 8123")
    output = CliRunner().invoke(main, ["address", "--config", str(tmp_path / "config.toml")]).output
    words, _, *rows = unstyle(output).splitlines()
    assert "http://192.0.2.7:8123/ or http://dice.local:8123/" in words
    white = np.array([[block in half for block in row] for row in rows for half in ("█▀", "█▄")])
    screen = np.kron(white, np.full((8, 8), 255)).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(screen[:-8])[0] == "http://192.0.2.7:8123/"
