"""Keeps passwords and tokens out of a fault report, which is sent to strangers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tray.app.config import Config
from tray.bridges.store import BridgeStore

_HIDDEN = "(hidden)"
# The keys under which a bridge stores a secret.
_SECRET_KEYS = ("password", "token", "url")
# A stream or a webhook may have a secret in any part of its address but the host.
_ADDRESS = re.compile(r"(?P<scheme>\b[a-zA-Z]+://)(?:\S*@)?(?P<host>[\w.:\[\]-]*)(?P<rest>\S*)")
# Anything as long as a seat's token, and a webhook's where only its path is quoted.
_TOKEN = re.compile(r"[\w-]{40,}|(?<=/webhooks/)\S+")


def with_scheme(source: str) -> str:
    """A camera's source, with http:// before a stream's address that was written without one."""
    bare = "://" not in source and re.search(r"@|[\w.-]:[0-9]{2,5}[/?]", source)
    return f"http://{source.strip()}" if bare else source


def known_secrets(config: Config, folder: Path | None) -> list[str]:
    """The bridges' and the camera's secrets, longest first. Seats' tokens are stored only as digests."""
    found = set(_secrets_in(BridgeStore(folder, {}).values))
    if login := re.match(r"\s*\w+://[^:]*:(.+)@", with_scheme(config.camera.source)):
        found |= {login[1], unquote(login[1])}
    return sorted(found, key=len, reverse=True)


def _secrets_in(stored: Mapping[str, Any]) -> Iterator[str]:
    for key, value in stored.items():
        if isinstance(value, dict):
            yield from _secrets_in(value)
        elif key in _SECRET_KEYS and isinstance(value, str) and value.strip():
            yield value.strip()


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """Hides those secrets, the path of any address, and whatever looks like a token.

    The tray logs no secret on purpose, but a library's error may quote one.
    """
    for secret in secrets:
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", _HIDDEN, text)
    text = _ADDRESS.sub(
        lambda found: found["scheme"] + found["host"] + (f"/{_HIDDEN}" if len(found["rest"]) > 1 else ""),
        text,
    )
    return _TOKEN.sub(_HIDDEN, text)
