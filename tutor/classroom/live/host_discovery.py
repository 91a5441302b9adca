"""This computer's networks, and finding hosts on them by multicast DNS."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, IPv4Interface

from storage import new_id
from tutor.classroom.live.errors import LiveError

NETWORK_VARIABLE = "GOMOKU_TUTOR_NETWORK"
EVERY_ADDRESS = "0.0.0.0"
SEARCH_SECONDS = 1.5
MAX_FOUND = 16

_SERVICE = "_gomoku-tutor._tcp.local."
_LOOPBACK = IPv4Interface("127.0.0.1/8")
_VIRTUAL = ("virtual", "vmware", "vethernet", "vpn", "docker", "virbr", "bluetooth", "tap", "tun")


def chosen_address() -> str:
    """The one address that lessons may use here, if the environment names one."""
    text = os.environ.get(NETWORK_VARIABLE, "").strip()
    try:
        return text and str(IPv4Address(text))
    except ValueError:
        raise LiveError(
            "{variable} must be an address such as 192.168.1.5.", variable=NETWORK_VARIABLE
        ) from None


def own_networks() -> list[IPv4Interface]:
    """The likeliest to be the classroom's first. With no network, only loopback."""
    import ifaddr

    chosen = chosen_address()
    if chosen and IPv4Address(chosen).is_loopback:
        return [IPv4Interface(f"{chosen}/8")]
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for each in adapter.ips:
            if isinstance(each.ip, str) and chosen in ("", each.ip):
                own = IPv4Interface(f"{each.ip}/{each.network_prefix}")
                if not own.ip.is_loopback:
                    # A room's own network is smaller than the school's.
                    is_far = not own.ip.is_private, own.network.prefixlen < 24
                    ranked.append((is_virtual, own.ip.is_link_local, is_far, own))
    return [own for *_rank, own in sorted(ranked)] or [_LOOPBACK]


def reachable_at(bound: str) -> list[IPv4Interface]:
    return own_networks() if bound == EVERY_ADDRESS else [IPv4Interface(bound)]


@contextmanager
def advertised(addresses: list[str], port: int) -> Iterator[None]:
    """Answer searches meanwhile, never on loopback. The advert holds no name of any kind."""
    if not (outside := [each for each in addresses if not IPv4Address(each).is_loopback]):
        yield
        return
    from zeroconf import EventLoopBlocked, IPVersion, ServiceInfo, Zeroconf

    name = new_id()
    service = ServiceInfo(
        _SERVICE, f"{name}.{_SERVICE}", port, server=f"{name}.local.", parsed_addresses=outside
    )
    with Zeroconf(outside, ip_version=IPVersion.V4Only) as zeroconf:
        # The name is random, so there is no need to wait and ask whether it is taken.
        with suppress(EventLoopBlocked):  # A busy computer announces it a little later.
            zeroconf.register_service(service, cooperating_responders=True)
        yield


def search() -> list[tuple[str, int]]:
    """Where hosts say that they are. Only places on this computer's own networks are believed."""
    if not (networks := [own for own in own_networks() if not own.ip.is_loopback]):
        return []
    from zeroconf import IPVersion, ServiceBrowser, Zeroconf

    names: dict[str, None] = {}
    found: dict[tuple[str, int], None] = {}
    interfaces = [str(own.ip) for own in networks]
    # Unicast: a pupil's computer asks, and opens no port of its own to the network.
    with suppress(OSError), Zeroconf(interfaces, True, IPVersion.V4Only) as zeroconf:
        browser = ServiceBrowser(zeroconf, _SERVICE, [lambda name, **_: names.setdefault(name)])
        time.sleep(SEARCH_SECONDS)
        browser.cancel()
        for name in list(names)[:MAX_FOUND]:
            if (info := zeroconf.get_service_info(_SERVICE, name, 300)) and info.port:
                for host in info.parsed_addresses(IPVersion.V4Only):
                    if any(IPv4Address(host) in own.network for own in networks):
                        found[host, info.port] = None
    return list(found)[:MAX_FOUND]
