"""Reading a SONiC switch's files back."""

import re
from collections.abc import Mapping, Sequence

from railwright.configtree.secrets import masked
from railwright.model.config import Ownership, Recognition, Statements, Tree
from railwright.model.device import Device
from railwright.model.observed import ObservedSwitch
from railwright.platforms.frr import grammar
from railwright.platforms.frr import meaning as frr
from railwright.platforms.sonic import meaning, reader
from railwright.platforms.sonic.json_tree import parse_database
from railwright.platforms.sonic.tables import CONFIG_DB, FRR_CONF, USERS

_A_TABLE = re.compile(
    r'"(DEVICE_METADATA|PORT|\w*INTERFACE|PORT_QOS_MAP|\w+_TO_\w+_MAP|BUFFER_\w+|CABLE_LENGTH|FEATURE|PFC_WD)"\s*:\s*\{'
)
_AN_OBJECT = re.compile(r"\A\s*\{|\n\{")
_AN_ACCOUNT = re.compile(r"(?m)^user \S+ role (admin|operator)$")


class SonicDialect:
    main_file = FRR_CONF
    has_one_file = False

    def recognise(self, name: str, text: str) -> Recognition | None:
        """A `frr.conf` that railwright did not write is this platform's only by the database beside it."""
        if "\n! SONiC: /etc/sonic/frr/frr.conf\n" in text:
            return Recognition(FRR_CONF, certain=True, signed=True)
        if _AN_OBJECT.search(text) and (name.endswith(CONFIG_DB) or _A_TABLE.search(text)):
            return Recognition(CONFIG_DB, certain=True, leads=True)
        return Recognition(USERS, certain=True) if name.endswith(USERS) and _AN_ACCOUNT.search(text) else None

    def parse(self, kind: str, file: str, lines: Sequence[str]) -> Tree:
        parsers = {FRR_CONF: grammar.parse_frr_conf, CONFIG_DB: parse_database}
        return parsers.get(kind, grammar.parse_lines)(file, lines)

    def observe(self, trees: Mapping[str, Tree]) -> ObservedSwitch:
        return reader.observe(trees)

    def statements(self, kind: str, tree: Tree) -> Statements:
        if kind == FRR_CONF:
            return frr.conf_statements(tree)
        if kind == CONFIG_DB:
            return meaning.database_statements(tree)
        # A key's comment says nothing.
        return {(masked(" ".join(node.words[:5])),): node.line for node in tree.nodes}

    def ownership(self, kind: str, statement: str, device: Device) -> Ownership | None:
        return meaning.ownership(kind, statement, device)

    def with_secrets(self, kind: str, text: str, device: Device) -> str:
        return frr.with_secrets(text, device) if kind == FRR_CONF else text
