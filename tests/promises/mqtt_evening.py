"""A few rolls that bring about every MQTT event."""

import json

from tests.promises.containment import TODAY
from tests.promises.replay import send
from tests.server.wire import until

_COMMANDS = (
    {"do": "throw", "faces": [4, 4], "wild": 2},
    {"do": "label", "roll": 1, "set": {"who": 1, "code": "3D", "dn": 10}},
    {"do": "correct", "roll": 1, "die": 2, "face": 6},
    {"do": "correct", "roll": 1, "die": 2, "face": 1},
    {"do": "discard", "roll": 1},
)


def heard_on_mqtt(url, mosquitto):
    """The events of an empty tray at `url`, and what it leaves retained."""
    room = mosquitto.start().listen()
    token = send(url, "POST", "/seat", {})[1]["token"]
    send(url, "POST", "/clock", {"now": f"{TODAY}T12:00:00+01:00"}, token)
    send(url, "POST", "/commands", {"do": "edit", "set": {"name": "Ada"}}, token)
    send(url, "PUT", "/bridges/mqtt", mosquitto.settings, token)
    requests = [("/bridges/mqtt/test", None), *(("/commands", command) for command in _COMMANDS)]
    for count, (path, body) in enumerate(requests, start=1):
        send(url, "POST", path, body, token)
        until(lambda count=count: len(room.events()) >= count)
    retained = mosquitto.listen().retained()
    return {
        "events": room.events(),
        "retained": {topic: json.loads(text) if "{" in text else text for topic, text in retained.items()},
    }
