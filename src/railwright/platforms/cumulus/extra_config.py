"""The user's extra settings, merged into `startup.yaml`, which has each key once."""

import re
from functools import lru_cache
from itertools import groupby
from textwrap import dedent

from railwright.configtree.keyed import Entry
from railwright.configtree.yaml_reader import read_yaml
from railwright.configtree.yaml_writer import yaml_lines
from railwright.model.config import UnreadableConfigError
from railwright.model.device import Device
from railwright.model.problems import Problem, RailwrightError
from railwright.platforms.cumulus import grammar
from railwright.platforms.cumulus.listing import COMMAND, Step, read_listing
from railwright.platforms.cumulus.secrets import secret_at

_SECTION = re.compile(r"(?m)^(?=    [a-z])")


@lru_cache(maxsize=64)
def steps(lines: tuple[str, ...]) -> tuple[Step, ...]:
    """Commands, or YAML as it stands under `- set:`. The blocks of several selectors follow one another here."""
    found: list[Step] = []
    for first, block in _blocks(lines):
        try:
            found += _steps_of(block)
        except UnreadableConfigError as error:
            raise UnreadableConfigError(first + error.line, error.cause) from None
    return tuple(found)


def _blocks(lines: tuple[str, ...]) -> list[tuple[int, list[str]]]:
    """Each command and each top-level key by itself, since two selectors may both have a key."""
    blocks: list[tuple[int, list[str]]] = []
    number = 0
    for are_commands, group in groupby(lines, key=lambda line: bool(COMMAND.match(line))):
        for place, line in enumerate(dedent("\n".join(group)).split("\n")):
            if are_commands or not place or line[:1] not in ("", " ", "#"):
                blocks.append((number, []))
            blocks[-1][1].append(line)
            number += 1
    return blocks


def _steps_of(block: list[str]) -> list[Step]:
    if COMMAND.match(block[0]):
        found = list(read_listing(block, to_write=True))
    elif all(line.strip()[:1] in ("", "#") for line in block):
        return []
    elif block[0].startswith("- set:"):
        found = [Step("set", grammar.parse("", block).settings)]
    elif re.match(r"[a-z-]+:", block[0]):
        found = [Step("set", read_yaml(block))]
    else:
        raise UnreadableConfigError(1, "it is neither an `nv set` or `nv unset` command nor NVUE's YAML")
    for verb, settings in found:
        for path, end in settings.ends():
            if verb == "set" and secret_at((*path, *end)) is not None:
                raise UnreadableConfigError(end.line, "it sets a secret, and built files hold none")
    return found


def complaint(switch: str, error: UnreadableConfigError) -> tuple[str, str, str]:
    fix = "correct it; where tiers differ in platform, give each its own lines under `leaf` or `spine`"
    return f"cumulus cannot take line {error.line} of the `extra_config` for {switch}", error.cause, fix


def merged(device: Device, built: str) -> str:
    """Only the sections that the extra settings touch are read and written again."""
    head, *texts = _SECTION.split(built)
    sections = {text.split(":", 1)[0].strip(): text for text in texts}
    try:
        extra = [Step(verb, settings.copied()) for verb, settings in steps(device.extra_config)]
        touched = dict.fromkeys(name for step in extra for name in step.settings)
        own = "".join(sections.pop(name, "") for name in touched)
        settings = grammar.applied(grammar.settings_in(f"- set:\n{own}"), extra)
    except UnreadableConfigError as error:
        raise RailwrightError(Problem("PLT002", *complaint(device.name, error))) from None
    for name, section in settings.items():
        alone = Entry()
        alone[name] = section
        sections[name] = "\n".join([*yaml_lines(alone, "    "), ""])
    return head + "".join(sections[name] for name in sorted(sections))
