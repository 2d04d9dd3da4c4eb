"""Where other devices find this computer."""

import ipaddress
import socket
import subprocess
import sys


def addresses(host: str, port: int) -> list[str]:
    """The page's URLs, best first. Numbers come before the name, which Android may not resolve."""
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        hosts = [*own_ips(), f"{socket.gethostname().split('.')[0].lower()}.local"]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def own_ips() -> list[str]:
    """This computer's IPv4 addresses. They need no route out, which a hotspot lacks."""
    try:
        listed = _listed_ips()
    except (OSError, UnicodeError, subprocess.CalledProcessError):
        return []
    found = map(ipaddress.ip_address, listed)
    return [str(each) for each in found if each.version == 4 and not each.is_loopback]


def _listed_ips() -> list[str]:
    if sys.platform == "linux":
        # Debian gives the computer's own name a loopback address, and only Linux has this flag.
        return subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout.split()
    return socket.gethostbyname_ex(socket.gethostname())[2]
