"""Reading a Cumulus switch's config back."""

from collections.abc import Mapping, Sequence

from railwright.model.config import Ownership, Recognition, Statements, Tree
from railwright.model.device import Device
from railwright.model.observed import ObservedSwitch
from railwright.platforms.cumulus import grammar, meaning, ownership, reader
from railwright.platforms.cumulus.listing import COMMAND
from railwright.platforms.cumulus.spelling import FILE


class CumulusDialect:
    main_file = FILE
    has_one_file = True

    def recognise(self, name: str, text: str) -> Recognition | None:
        return Recognition(FILE, certain=True) if grammar.YAML_START.search(text) or COMMAND.search(text) else None

    def parse(self, kind: str, file: str, lines: Sequence[str]) -> Tree:
        return grammar.parse(file, lines)

    def observe(self, trees: Mapping[str, Tree]) -> ObservedSwitch:
        return reader.observe(_own(trees[FILE]))

    def statements(self, kind: str, tree: Tree) -> Statements:
        return meaning.statements(_own(tree).settings)

    def ownership(self, kind: str, statement: str, device: Device) -> Ownership | None:
        return ownership.ownership(statement, device)

    def with_secrets(self, kind: str, text: str, device: Device) -> str:
        return meaning.with_secrets(text, device)


def _own(tree: Tree) -> grammar.NvueTree:
    assert isinstance(tree, grammar.NvueTree)
    return tree
