"""What the GM sets for each bridge. The webhook's address and the broker's password are secrets."""

from typing import Annotated

import msgspec
from msgspec import Meta

_Text = Annotated[str, Meta(max_length=300)]


class DiscordSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Left out, `url` stays as it is."""

    on: bool = True
    url: _Text | None = None
    photos: bool = True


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


class Settings(msgspec.Struct, frozen=True):
    """`refusal` is why Discord's webhook must not be tried again."""

    discord: DiscordSettings = DiscordSettings(on=False)
    refusal: str = ""
    mqtt: MqttSettings = MqttSettings(on=False)
