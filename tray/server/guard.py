"""What is checked of every request before a route sees it."""

import ipaddress
import re
import socket
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable

from werkzeug.http import parse_cookie

from tray.server.errors import TooFast
from tray.table.model.errors import Forbidden

COOKIE = "tray_seat"

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::[0-9]{1,5})?", re.ASCII)
# What mDNS and home routers put after a machine's name. Nobody can register a name under these.
_LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
_MOST_DEVICES = 1000


def token_in(authorization: str | None, cookie: str | None) -> str | None:
    """The seat's token from a request's headers. A bearer token comes before the cookie."""
    scheme, _, token = (authorization or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else parse_cookie(cookie or "").get(COOKIE)


def address_in(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """The IP address in a Host header, if that is what it holds."""
    found = _HOST.fullmatch(host.lower())
    try:
        return ipaddress.ip_address(found["six"] or found["name"]) if found else None
    except ValueError:
        return None


class AllowedHosts:
    """Keeps out other sites: by their own name pointed at the tray (DNS rebinding), or by their Origin."""

    def __init__(self, configured: Iterable[str]) -> None:
        own = socket.gethostname().lower()
        short = own.split(".")[0]
        self._names = {"localhost", own, short, *(f"{short}.{domain}" for domain in _LOCAL_DOMAINS)}
        self._names.update(name.lower().rstrip(".") for name in configured)

    def check(self, host: str | None, origin: str | None) -> None:
        """Raises Forbidden for a foreign Host or Origin.

        A missing one passes, since a browser always sends the Host, and the Origin of a cross-site command.
        """
        host = (host or "localhost").lower()
        found = _HOST.fullmatch(host)
        if not found or not (found["name"] in self._names or address_in(host)):
            raise Forbidden(
                "The tray does not answer to that name. Use its IP address, "
                "or add the name to `names` under [server] in its configuration."
            )
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Forbidden("The tray takes no requests from other sites. Open its own page.")


class RateLimit:
    """A token bucket for each device: `burst` requests at once, and `rate` a second from then on."""

    def __init__(self, rate: float, burst: int, seconds: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._seconds = rate, burst, seconds
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, device: str) -> None:
        """Counts one request. Raises TooFast if the device has none left."""
        with self._lock:
            now = self._seconds()
            left, then = self._buckets.pop(device, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            self._buckets[device] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > _MOST_DEVICES:
                self._buckets.popitem(last=False)
        if left < 1:
            raise TooFast("This device is asking too often. Wait a moment, and try again.")
