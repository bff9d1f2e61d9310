"""The addresses at which others on the local network can reach this computer."""

import ipaddress
import re
import socket
from typing import NamedTuple

import psutil

EVERY_INTERFACE = "0.0.0.0"
# How operating systems name the interfaces of VPNs, containers and virtual machines.
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|tailscale|zt|docker|br-|bridge|virbr|veth|vmnet|vboxnet)"
    r"|vpn|virtual|vmware|wireguard",
    re.IGNORECASE,
)


class Address(NamedTuple):
    virtual: bool  # students in the room are unlikely to reach it
    self_assigned: bool  # no router gave it out
    interface: str
    ip: str


def local_addresses() -> list[Address]:
    """Return the IPv4 address of each interface that is up, the most promising first."""
    found, states = [], psutil.net_if_stats()
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            is_up = interface in states and states[interface].isup
            if is_up and entry.family == socket.AF_INET:
                ip = ipaddress.ip_address(entry.address)
                virtual = (
                    bool(VIRTUAL.search(interface)) or "pointopoint" in states[interface].flags
                )
                if not ip.is_loopback:
                    found.append(Address(virtual, ip.is_link_local, interface, entry.address))
    return sorted(found)
