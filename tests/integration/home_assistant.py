"""The real Home Assistant, with MQTT and one automation. It runs under its own Python, apart from the tray.

    python home_assistant.py FOLDER PORT

FOLDER holds `configuration.yaml`, and keeps Home Assistant's storage. It prints a line of JSON for each thing
that happens, and stops when its input ends. Its web server and its searches of the network are left out.
"""

import asyncio
import json
import logging
import sys

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.helpers import device_registry, entity_registry
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml


def say(what, **fields):
    print(json.dumps({"what": what, **fields}, default=str), flush=True)


def stay_on_loopback(event, arguments):
    address = {"socket.connect": 1, "socket.sendto": 1, "socket.bind": 1}.get(event)
    host = arguments[0] if event == "socket.getaddrinfo" else address and arguments[address][0]
    if host and host != "127.0.0.1":
        raise OSError(f"This test stays on loopback, and {host} is elsewhere.")


class Complaints(logging.Handler):
    def emit(self, record):
        say("complaint", logger=record.name, text=self.format(record))


async def add_the_broker(hass, port):
    """As a user does under Settings, Add integration."""
    flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
    other = {"set_client_cert": False, "set_ca_cert": "off", "transport": "tcp"}
    answers = {"broker": "127.0.0.1", "port": port, "other_settings": other}
    flow = await hass.config_entries.flow.async_configure(flow["flow_id"], answers)
    assert flow["type"] == "create_entry", flow


async def main(folder, port):
    hass = core.HomeAssistant(folder)
    loader.async_setup(hass)
    hass.config.skip_pip = True
    config = load_yaml(f"{folder}/configuration.yaml")
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    assert await bootstrap.async_load_base_functionality(hass)
    hass.config.components.update(("http", "file_upload"))

    @core.callback
    def state_changed(event):
        entity, state = event.data["entity_id"], event.data["new_state"]
        if entity.startswith("event."):
            entry = entity_registry.async_get(hass).async_get(entity)
            device = entry and device_registry.async_get(hass).async_get(entry.device_id)
            shown = {"state": state and state.state, **(state.attributes if state else {})}
            say("state", entity=entity, model=device and device.model, shown=shown)

    hass.bus.async_listen("state_changed", state_changed)
    assert await async_setup_component(hass, "homeassistant", config)
    if hass.config_entries.async_entries("mqtt"):
        assert await async_setup_component(hass, "mqtt", config)
    else:
        await add_the_broker(hass, port)
    assert await async_setup_component(hass, "automation", config)
    hass.services.async_register("light", "turn_on", lambda call: say("light", **call.data))
    await hass.async_start()
    await hass.async_block_till_done()
    say("started")
    await asyncio.to_thread(sys.stdin.read)
    await hass.async_stop()


if __name__ == "__main__":
    sys.addaudithook(stay_on_loopback)
    logging.basicConfig(level=logging.WARNING, handlers=[Complaints()])
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
