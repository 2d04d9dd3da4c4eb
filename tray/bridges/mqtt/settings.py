"""What the GM sets for MQTT, and the topics that follow from it. The password is a secret."""

import re
import secrets
import unicodedata
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tray.table.model.errors import Invalid
from tray.table.model.fields import tidy

_Text = Annotated[str, Meta(max_length=300)]
_SCHEMES = {"": False, "mqtt": False, "tcp": False, "mqtts": True, "ssl": True}


class MqttSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`host` may be written as mqtt://host:port. `name` tells this tray from others on the broker.

    Left out, `password` stays as it is, unless the broker or the user changes.
    """

    on: bool = True
    host: _Text = ""
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    tls: bool = False
    user: _Text = ""
    password: _Text | None = None
    name: Annotated[str, Meta(max_length=60)] = ""
    discovery: bool = True


def checked(typed: MqttSettings, old: MqttSettings) -> MqttSettings:
    """The settings with every blank filled in."""
    written = typed.host.strip()
    if written.count(":") > 1 and "[" not in written and "/" not in written:
        written = f"[{written}]"
    try:
        parts = urlsplit(written if "://" in written else f"//{written}")
        host, port = parts.hostname or "", parts.port or typed.port
    except ValueError:
        host = ""
    if (
        not re.fullmatch(r"[\w.:-]+", host)
        or parts.scheme not in _SCHEMES
        or parts.path.strip("/")
        or "@" in written
    ):
        raise Invalid("Give the broker's name or address, such as homeassistant.local or 192.168.1.20.")
    tls = typed.tls or _SCHEMES[parts.scheme]
    name = tidy(typed.name) or old.name or f"Tray {secrets.token_hex(2)}"
    if not topic_level(name):
        raise Invalid("The tray's name goes into the topic, so it needs a letter from A to Z or a digit.")
    new = replace(
        typed, host=host, port=port or (8883 if tls else 1883), tls=tls, name=name, user=typed.user.strip()
    )
    # A stored password is never sent to another broker than the one that it was typed for.
    same = (new.host, new.port, new.tls, new.user) == (old.host, old.port, old.tls, old.user)
    return replace(new, password=old.password) if typed.password is None and same else new


def topic(settings: MqttSettings) -> str:
    """What this tray's topics begin with."""
    return f"wild-tray/{topic_level(settings.name)}"


def topic_level(name: str) -> str:
    """A name as one level of a topic: ASCII, in lower case, with hyphens."""
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", ascii_name.lower()).strip("-")
