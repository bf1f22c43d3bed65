"""What a platform provides to run in a container of containerlab."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

if TYPE_CHECKING:
    from railwright.model.platform import Platform

# Where a build puts what the nodes boot from, beside the topology.
FOLDER = "containerlab"
PROGRAMS = f"{FOLDER}/programs"
SERVER_PROGRAM = f"{PROGRAMS}/server.sh"


class Login(NamedTuple):
    """An account that containerlab publishes as a kind's default, and so no secret."""

    username: str
    password: str


class Container(Protocol):
    """Texts are keyed by file name, as `Platform.files` names them."""

    @property
    def platform(self) -> "Platform":
        """The platform as it runs there. Its files are what push and drift hold a container against."""

    @property
    def kinds(self) -> Sequence[str]:
        """The kind to write, and then whatever else containerlab's output may call such a node."""

    @property
    def login(self) -> Login | None:
        """None for a container without SSH, which is entered through its runtime."""

    @property
    def leaves_out(self) -> Sequence[str]:
        """What `platform` drops, beyond what every lab does without."""

    @property
    def boot_check(self) -> Sequence[str]:
        """A command that ends, in a node, when it has booted. Empty where containerlab waits for that itself."""

    def interface(self, port: str) -> str:
        """A port's name in the topology's links."""

    def adapt(self, built: Mapping[str, str]) -> Mapping[str, str]:
        """What `platform` renders, from the real switch's files, which is much quicker than rendering again.

        It need only be right for an intent that has neither management settings nor template overrides.
        """

    def boot_files(self, files: Mapping[str, str]) -> Mapping[str, str]:
        """What a node boots from, given what `platform` renders."""

    def programs(self) -> Mapping[str, str]:
        """Files that all its nodes share."""

    def settings(self, prefix: str, programs_folder: str) -> Mapping[str, object]:
        """A node's keys in the topology. A boot file's path is `prefix` and its name. The node may write to no file."""


@runtime_checkable
class BlankMachine(Protocol):
    """A container around a virtual machine, which boots from no file of ours and has one plain port for each link."""

    @property
    def most_ports(self) -> int | None:
        """None where no limit is known."""

    def plain_port(self, index: int) -> str:
        """Its ports count from 0."""
