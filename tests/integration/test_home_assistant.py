"""The tray, a real mosquitto, and the real Home Assistant with the automation that the manual gives."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.bridges.test_mqtt import switch_on
from tests.records.playing import land
from tests.server.wire import until

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".venv-home-assistant/bin/python"


class HomeAssistant:
    def __init__(self, process):
        self.said, self._process = [], process

    def all(self, what):
        assert self._process.poll() is None, self.said
        return [each for each in self.said if each["what"] == what]

    def until(self, **wanted):
        """Waits until the entity's state and attributes are so, and returns its report."""

        def now():
            latest = self.all("state")[-1:]
            return latest and latest[0]["shown"].items() >= wanted.items() and latest[0]

        return until(now)


@contextmanager
def home_assistant(folder, mosquitto):
    assert PYTHON.exists(), "Run `make integration`, which installs Home Assistant."
    (automation,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/bridges.md").read_text(), re.DOTALL)
    (folder / "automation.yaml").write_text(automation)
    (folder / "configuration.yaml").write_text("automation:\n  - !include automation.yaml\n")
    command = [PYTHON, "-P", Path(__file__).with_name("home_assistant.py"), folder, str(mosquitto.port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        home = HomeAssistant(process)
        reader = threading.Thread(target=lambda: home.said.extend(map(json.loads, process.stdout)))
        reader.start()
        try:
            until(lambda: home.all("started"), seconds=600)
            yield home
            assert not [each for each in home.all("complaint") if "mqtt" in each["logger"]]
        finally:
            process.stdin.close()
            reader.join(60)
            process.kill()
            print(*home.said, sep="\n")


def test_home_assistant_discovers_the_tray_and_follows_an_advantage(
    tray, gm, ada, mosquitto, tmp_path_factory
):
    folder = tmp_path_factory.mktemp("home")
    room = mosquitto.start().listen()
    with home_assistant(folder, mosquitto) as home:
        until(lambda: "online" in room.payloads("homeassistant/status"))
        switch_on(tray, gm, mosquitto)
        found = home.until(state="unknown")
        assert (found["entity"], found["model"]) == ("event.den_roll", "Wild Tray")

        roll = land(tray.table, 4, 4, wild=6, label={"who": ada, "code": "3D", "dn": 10})
        home.until(event_type="advantage", who="Ada", faces=[4, 4, 6], total=14, succeeded=True)
        (light,) = until(lambda: home.all("light"))
        assert (light["entity_id"], light["color_name"]) == (["light.game_room"], "green")

        gm.do("undo")
        home.until(event_type="taken_back", id=roll)
        gm.do("redo")
        home.until(event_type="changed", wild="advantage")
        gm.do("correct", roll=roll, die=2, face=1)
        home.until(event_type="complication")
        gm.throw(2, wild=2)
        home.until(event_type="roll", total=4)
        gm.post("/bridges/mqtt/test")
        home.until(event_type="test")
        assert len(home.all("light")) == 1

    with home_assistant(folder, mosquitto) as home:
        until(lambda: room.payloads("homeassistant/status").count("online") == 2)
        assert not home.all("light"), "an old Advantage is not played again"
        gm.throw(1, wild=6)
        home.until(event_type="advantage", total=7)
        switch_on(tray, gm, mosquitto, "off", on=False)
        home.until(state="unavailable")
        switch_on(tray, gm, mosquitto)
        gm.delete("/bridges/mqtt")
        home.until(state=None)
