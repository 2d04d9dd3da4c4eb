"""The routes of whichever bridges are wired in. No answer holds a bridge's secret."""

from typing import Any, Literal

import msgspec

from tray.bridges.bridge import Bridge
from tray.bridges.bridges import BridgeKinds, BridgesState, state_shape
from tray.server.api import Call, Routes


def routes_for(kinds: BridgeKinds) -> Routes:
    """A route that sets each bridge up, and those that they share."""
    routes, shape = Routes(), state_shape(kinds)
    names: Any = Literal[tuple(kind.name for kind in kinds)]
    routes.get("/bridges", who="gm", shape=shape)(state)
    for kind in kinds:
        settings = type(kind.defaults[kind.name])
        routes.put(f"/bridges/{kind.name}", takes={"body": settings}, shape=shape)(_setter(kind))
    routes.post("/bridges/{bridge}/test", status=202, takes={"bridge": names}, shape=shape)(test)
    routes.delete("/bridges/{bridge}", takes={"bridge": names})(forget)
    return routes


def state(call: Call) -> BridgesState:
    """How each bridge is set up, and how it fares."""
    return call.bridges.state()


def _setter(kind: type[Bridge[Any]]) -> Any:
    def set_up(call: Call, body: msgspec.Struct) -> BridgesState:
        call.bridges.set(kind.name, body)
        return call.bridges.state()

    # The OpenAPI document names and describes a route after its function.
    set_up.__name__, set_up.__doc__ = f"set_{kind.name}", kind.__doc__
    return set_up


def test(call: Call, bridge: str) -> BridgesState:
    """Sends a test message. How that went appears in the bridge's `progress`."""
    call.bridges.test(bridge)
    return call.bridges.state()


def forget(call: Call, bridge: str) -> None:
    """Switches a bridge off, and erases its settings."""
    call.bridges.forget(bridge)
