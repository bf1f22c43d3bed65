"""Read a topology and a startup config the way that containerlab does."""

import os
import re

import yaml

_VARIABLE = re.compile(r"\$\$|\$\{([A-Za-z_]\w*):=([^}]*)\}|\$\{?([A-Za-z_]\w*)\}?")
_GATEWAY_ROUTE = re.compile(r"\{\{ if \.MgmtIPv4Gateway \}\}(.*)\{\{ \.MgmtIPv4Gateway \}\}\{\{ end \}\}")
_QUOTED_BRACES = '{{"{{"}}'


def with_variables(text, environment):
    def value(match):
        if match[0] == "$$":
            return "$"
        return environment.get(match[1]) or match[2] if match[1] else environment.get(match[3]) or f"${match[3]}"

    return _VARIABLE.sub(value, text)


def read_topology(text, environment=os.environ):
    """containerlab reads YAML 1.1, as PyYAML does."""
    assert "{{" not in text, "it would run as a Go template"
    return yaml.load(with_variables(text, environment), yaml.CSafeLoader)


def read_startup_config(text, environment, gateway="192.0.2.1"):
    text = _GATEWAY_ROUTE.sub(rf"\g<1>{gateway}", with_variables(text, environment))
    pieces = text.split(_QUOTED_BRACES)
    assert not any("{{" in piece for piece in pieces), "a template action that nobody meant"
    return "{{".join(pieces)


def links(topology):
    """Each as its two ends, which are a node and its interface."""
    return [tuple(tuple(end.split(":")) for end in link["endpoints"]) for link in topology["topology"]["links"]]
