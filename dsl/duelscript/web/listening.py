"""Opens the server's socket, and works out the addresses at which a browser finds it."""

import ipaddress
import os
import socket
from collections.abc import Iterable

import ifaddr

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8420
_HTTP_PORT = 80


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, it is the usual one if that is free, so that an open page outlives a restart."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError:
        if port is not None:
            raise
        return socket.create_server((host, 0), family=family)


def cause_of(error: OSError) -> str:
    """Without the address, which `create_server` adds to the system's words."""
    return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror).partition(" (")[0]


def own_addresses() -> list[str]:
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def reachable_at(bound: str, own: Iterable[str]) -> list[str]:
    """The addresses to show for a socket, the likeliest for a phone first: home networks are mostly 192.168.x.x."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    found = [one for one in map(ipaddress.ip_address, own) if not one.is_loopback and not one.is_link_local]
    return sorted(map(str, found), key=lambda one: not one.startswith("192.168.")) or [LOOPBACK]


def authority(address: str, port: int) -> str:
    """The address and port as a browser writes them in the Host header."""
    name = f"[{address}]" if ":" in address else address.lower()
    return name if port == _HTTP_PORT else f"{name}:{port}"
