"""A drain as BGP's graceful shutdown (RFC 8326). Routes stay, with the lowest preference, so traffic has no gap."""

from railwright.configtree.keyed import Entry
from railwright.model.device import Device
from railwright.model.driver import Drain
from railwright.platforms.cumulus import releases
from railwright.platforms.cumulus.grammar import as_yaml, settings_in
from railwright.platforms.cumulus.values import flag, is_on

_MARK = "graceful-shutdown"
_PROCESS, _INSTANCE = ("router", "bgp"), ("vrf", "default", "router", "bgp")
_MAP_NAME = "DRAINED"
_MAP = ("router", "policy", "route-map", _MAP_NAME)
_INBOUND = ("policy", "inbound", "route-map")
_UNICAST = ("ipv4-unicast", "ipv6-unicast")


def drain_in(config: str) -> Drain:
    if _MARK not in config:
        return Drain()
    settings = settings_in(config)
    peers = (peer for peer, entry in settings.at(*_INSTANCE, "neighbor").items() if flag(entry.at(_MARK)))
    return Drain(bool(flag(settings.at(*_PROCESS, _MARK))), frozenset(peers))


def with_drain(config: str, device: Device, drain: Drain) -> str:
    settings = settings_in(config)
    process, instance = settings.at(*_PROCESS), settings.at(*_INSTANCE)
    # The config's own spelling, since a drain must work while the intent still has the release before an upgrade.
    known = {"state": releases.DEFAULT, "enable": releases.OLDEST}
    syntax = releases.syntax_of(
        next((known[key] for key in known if key in process), releases.release_of(device.model))
    )
    settings.remove(*_MAP)
    process.remove(_MARK)
    if drain.whole and process.line:
        process.made(_MARK).assign(syntax.on, "plain")
    for peer, entry in instance.at("neighbor").items():
        _restore(entry, syntax)
        if peer in drain.peers:
            entry.made(_MARK).assign(syntax.on, "plain")
            group = instance.at("peer-group", entry.at("peer-group").value)
            if (entry.at("remote-as") or group.at("remote-as")).value in (
                "internal",
                process.at("autonomous-system").value,
            ):
                _lower_preference(settings, entry, group, syntax)
    return as_yaml(settings)


def _restore(neighbor: Entry, syntax: releases.Syntax) -> None:
    neighbor.remove(_MARK)
    for family in _UNICAST:
        own = neighbor.at("address-family", family)
        if own.at(*_INBOUND).value == _MAP_NAME:
            own.remove(*_INBOUND)
            if own.keys() <= {syntax.state}:
                neighbor.remove("address-family", family)


def _lower_preference(settings: Entry, neighbor: Entry, group: Entry, syntax: releases.Syntax) -> None:
    """For one neighbour, FRR's graceful shutdown has no effect on an internal session."""
    rule = settings.made(*_MAP, "rule", "10")
    rule.made("action", "permit")
    rule.made("set", "local-preference").assign("0", "plain")
    for family in _UNICAST:
        if family == _UNICAST[0] or is_on(group.at("address-family", family)):
            own = neighbor.made("address-family", family)
            own.made(syntax.state).assign(syntax.on, "plain")
            own.made(*_INBOUND).assign(_MAP_NAME)
