"""The addresses by which other devices reach this machine."""

from ipaddress import IPv4Address

import ifaddr


def network_addresses(listening_on: str) -> list[str]:
    """The likeliest first. None for a server that listens on loopback."""
    if not IPv4Address(listening_on).is_unspecified:
        return [] if IPv4Address(listening_on).is_loopback else [listening_on]
    own = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    found = {IPv4Address(one) for one in own if isinstance(one, str)}
    usable = (one for one in found if not (one.is_loopback or one.is_link_local))
    return [str(one) for one in sorted(usable, key=_unlikeliness)]


def _unlikeliness(address: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
    # On a network of its own containers or virtual machines, a laptop is number 1.
    is_gateway = address.packed[-1] == 1
    return is_gateway, not address.is_private, not str(address).startswith("192.168."), address
