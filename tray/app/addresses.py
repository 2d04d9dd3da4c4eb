"""Where other devices find this computer."""

import ipaddress
import socket
import subprocess


def addresses(host: str, port: int) -> list[str]:
    """The page's URLs, best first. Numbers come before the name, which Android may not resolve."""
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        hosts = [*own_ips(), f"{socket.gethostname().split('.')[0].lower()}.local"]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def own_ips() -> list[str]:
    """This computer's IPv4 addresses. They need no route out, which a hotspot lacks."""
    try:
        listed = subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):  # Only Linux has this flag.
        return []
    return [each for each in listed.split() if ipaddress.ip_address(each).version == 4]
