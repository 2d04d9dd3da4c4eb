import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tray.app import config as module
from tray.app.config import Config, ConfigError, load_config

EXAMPLE = Path(__file__).parents[2] / "hardware/service/config.toml"
KEYS = [(section, key) for section, keys in msgspec.to_builtins(Config()).items() for key in keys]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    file = tmp_path_factory.mktemp("config") / "config.toml"

    def load(text):
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(file)

    return load


def test_the_users_file_comes_before_the_machines_and_both_are_optional(monkeypatch, tmp_path):
    monkeypatch.setattr(module.platformdirs, "user_config_path", lambda name: tmp_path)
    monkeypatch.setattr(module, "SYSTEM_FILE", tmp_path / "system.toml")
    assert load_config() == Config()
    (tmp_path / "system.toml").write_text("server.port = 1")
    assert load_config().server.port == 1
    (tmp_path / "config.toml").write_text("server.port = 2")
    assert load_config().server.port == 2


def test_the_installed_file_shows_every_key_with_its_default(load):
    text = EXAMPLE.read_text()
    assert load(text) == Config()
    assert sorted(re.findall(r"^#(\w+) =", text, re.M)) == sorted(key for _, key in KEYS)
    uncommented = load(re.sub(r"^#(?=\w)", "", text, flags=re.M))
    assert uncommented.storage.folder == Path("/var/lib/wild-tray")
    assert load(re.sub(r"^#(?=\w)(?!data)", "", text, flags=re.M)) == Config()


def test_every_key_is_in_the_manual():
    manual = (EXAMPLE.parents[2] / "docs/configuration.md").read_text()
    assert [key for _, key in KEYS if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    "text",
    [
        '[lights]\nadvantage = 5\nstatus = false\nactive_low = ["success"]\nbutton_to = "3v3"',
        '\ufeff[Lights]\r\n\r\n Advantage = "GPIO5"\r\nSTATUS=false\r\n'
        'active-low="Success"\r\nbutton_to="3V3"\r\n',
        "lights\xa0= {advantage = '5', status = false, active_low = [' success'], button_to = '3v3'}  # Mine",
    ],
)
def test_spellings_that_mean_the_same(load, text):
    lights = load(text).lights
    assert lights.led_pins == {"advantage": 5, "complication": 27, "success": 22, "failure": 23}
    assert (lights.active_low, lights.button_to) == ({"success"}, "3v3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[lights]\nadvantge = 5", "[lights] has no key advantge. Did you mean advantage?"),
        ("[light]\nadvantage = 5", "there is no section [light]. Did you mean lights?"),
        ("[camera]\nzoom = 2", "Choose from source, mains_hz."),
        ("port = 80", "port is in the wrong place. Put it below the line [server]."),
        ("[lights]\nport = 80", "Put it below the line [server]."),
        (
            'camera = "usb:0"',
            "camera is a section. Write [camera] on a line of its own, then: source, mains_hz.",
        ),
        ("[lights]\nadvantage = 36", "[lights] advantage cannot be 36. Give a GPIO number from 2 to 27"),
        ("[lights]\nadvantage = false", "[lights] advantage cannot be false."),
        ("[lights]\nstatus = true", "or false if not fitted."),
        ('[lights]\nstatus = "pin 11"', "not the pin's place on the header"),
        ("[lights]\nadvantage = 22", "[lights] advantage and success are both on GPIO 22."),
        ("[lights]\nactive_low = true", "Give a list of some of advantage, complication"),
        ("[lights]\nresult_seconds = nan", "result_seconds cannot be nan."),
        ("[camera]\nmains_hz = 55", "[camera] mains_hz cannot be 55. Give 50 or 60."),
        ("[camera]\nsource = usb:0", "cannot read `source = usb:0`"),
        ("[camera]\nsource = “pi”", 'straight "quotes"'),
        ("[server]\nport = 1\nport = 2", "cannot read `port = 2`"),
        ("[server]\nport = 1\nPort = 2", "port is given twice."),
        ('[server]\nnames = ["http://dice.lan"]', "bare host names"),
        ('[server]\nhost = "0.0.0.0:80"', "[server] host cannot be"),
        ('[storage]\ndata = "games"', "Give the full path"),
        ('[storage]\ndata = "C:/games"', "Give the full path"),
        ('[storage]\ndata = "/a\\u0000"', "Give the full path"),
        ("[server]".encode("utf-16"), "Save it again as UTF-8."),
        pytest.param("a = " + "[" * 5000, "nest too deeply", id="deep"),
        pytest.param("[server]\nport" + ".a" * 3000 + " = 1", "[server] port cannot be", id="dotted"),
        pytest.param("#" * 200_000, "over 20 kB", id="long"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_cure(load, text, message):
    with pytest.raises(ConfigError) as raised:
        load(text)
    assert "config.toml: " in str(raised.value)
    assert message in str(raised.value)
    assert len(str(raised.value).splitlines()) <= 2


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.toml: No such file"):
        load_config(tmp_path / "absent.toml")


VALUES = [
    "1",
    "-1",
    "1.5",
    "inf",
    "9" * 30,
    "true",
    "false",
    '""',
    '"~"',
    "[]",
    "[[1]]",
    "{a=1}",
    "2024-01-01",
]


@given(st.sampled_from(KEYS), st.sampled_from(VALUES))
def test_any_value_is_taken_or_refused_by_name(load, place, value):
    try:
        load("[{}]\n{} = {}".format(*place, value))
    except ConfigError as error:
        assert "[{}] {} cannot be".format(*place) in str(error)
