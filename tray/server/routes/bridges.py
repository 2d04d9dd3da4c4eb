"""Discord and MQTT. No answer holds the webhook's address or the broker's password."""

from tray.bridges.bridges import BridgeName, BridgesState
from tray.bridges.settings import DiscordSettings, MqttSettings
from tray.server.api import Call, Routes

routes = Routes()


@routes.get("/bridges", who="gm")
def state(call: Call) -> BridgesState:
    """How each bridge is set up, and how it fares."""
    return call.bridges.state()


@routes.put("/bridges/discord")
def set_discord(call: Call, body: DiscordSettings) -> BridgesState:
    """Sets the webhook to which public rolls are posted."""
    call.bridges.set_discord(body)
    return call.bridges.state()


@routes.put("/bridges/mqtt")
def set_mqtt(call: Call, body: MqttSettings) -> BridgesState:
    """Sets the broker to which public rolls are published."""
    call.bridges.set_mqtt(body)
    return call.bridges.state()


@routes.post("/bridges/{bridge}/test", status=202)
def test(call: Call, bridge: BridgeName) -> BridgesState:
    """Sends a test message. How that went appears in the bridge's `progress`."""
    call.bridges.test(bridge)
    return call.bridges.state()


@routes.delete("/bridges/{bridge}")
def forget(call: Call, bridge: BridgeName) -> None:
    """Switches a bridge off, and erases its settings."""
    call.bridges.forget(bridge)
