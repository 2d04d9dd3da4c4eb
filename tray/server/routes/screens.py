"""What a screen shows, once or as it changes."""

from importlib.metadata import version

import msgspec

from tray.lights.lights import LightsState
from tray.live.status import CameraState, Status
from tray.server.api import Call, File, Routes
from tray.server.view import Encoded, View, as_json
from tray.table.view import gate
from tray.table.view.views import Storage

routes = Routes()
_VERSION = version("wild-tray")


class Health(msgspec.Struct, frozen=True):
    """`ok` is false while the camera or the lights have a fault, or the game is not being saved."""

    ok: bool
    version: str
    camera: Status
    lights: LightsState
    storage: Storage


@routes.get("/health")
def health(call: Call) -> Health:
    """The state of the camera, the lights and the storage."""
    camera = gate.camera_status(call.live.status(), call.table.state(), call.seat)
    lights, storage = call.lights.state, call.table.storage()
    ok = camera.camera is not CameraState.FAULT and not lights.fault and storage.saved
    return Health(ok, _VERSION, camera, lights, storage)


@routes.get("/fault-report", who="gm", gives="application/zip")
def fault_report(call: Call) -> File:
    """The last frames, the camera's settings, the doctor's findings, the log and the versions. No secret."""
    return File(call.fault_report(), "application/zip", "wild-tray-fault-report.zip")


@routes.get("/view", shape=View)
def view(call: Call) -> msgspec.Raw:
    """All that this seat's screen shows."""
    return msgspec.Raw(as_json(call.views.encoded(call.holder)))


@routes.get("/events", gives="text/event-stream")
def events(call: Call) -> File:
    """The view as Server-Sent Events.

    A `view` event holds the whole View, each `change` those of its fields that have changed, and a
    `heartbeat` comes every two seconds. When the stream ends, connect again.
    """

    def look() -> Encoded | None:
        view = call.views.encoded(call.holder)
        # The seat is checked after the view is drawn, so that nothing later than its revocation gets out.
        return None if call.holder and call.holder not in call.seats.holders() else view

    return File(call.streams.open(call.seat, look), "text/event-stream")
