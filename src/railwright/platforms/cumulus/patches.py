"""The way from one config to another, as files for `nv config patch`.

A replace would need every secret of the switch, and NVUE shows some only as `*`. A patch leaves those alone.
"""

from railwright.configtree.keyed import Entry
from railwright.configtree.yaml_writer import inline
from railwright.model.config import Words
from railwright.platforms.cumulus.grammar import as_yaml
from railwright.platforms.cumulus.secrets import is_hidden


def patches(old: Entry, new: Entry) -> list[str]:
    """Two files, since NVUE does not order the parts of one."""
    gone, added = Entry(), Entry()
    _compare(old, new, (), gone, added)
    return [as_yaml(settings, verb) for verb, settings in (("unset", gone), ("set", added)) if settings]


def _compare(old: Entry, new: Entry, path: Words, gone: Entry, added: Entry) -> None:
    for key in old:
        if key not in new:
            gone.made(*path, key).form = "null"
    for key, wanted in new.items():
        own, found = (*path, key), old.at(key)
        if wanted.form == "keys" and (not found.line or found.form == "keys"):
            if not wanted and (found or not found.line):
                added.made(*own)
            _compare(found, wanted, own, gone, added)
        elif _spelled(wanted) != _spelled(found) and not is_hidden(own, wanted):
            if found.line and not (found.is_value and wanted.is_value):
                gone.made(*own).form = "null"
            added.made(*path)[key] = wanted


def _spelled(entry: Entry) -> tuple[bool, str]:
    return entry.is_value, entry.value if entry.is_value else inline(entry)
