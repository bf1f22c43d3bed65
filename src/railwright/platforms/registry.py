"""Find platforms through their entry points, and load only those that are used."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from railwright.model.platform import Platform, PlatformDefaults
from railwright.model.problems import Problem, RailwrightError

_GROUP = "railwright.platforms"


class InstalledPlatforms:
    default = "eos"

    def names(self) -> tuple[str, ...]:
        return tuple(sorted(_entry_points()))

    def every(self) -> tuple[Platform, ...]:
        return tuple(map(_load, self.names()))

    def find(self, name: str) -> Platform | None:
        return _load(name) if name in _entry_points() else None


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for point in entry_points(group=_GROUP):
        if (other := found.setdefault(point.name, point)).value != point.value:
            cause = f"both {other.value} and {point.value} provide it"
            message = f"the platform `{point.name}` is installed twice"
            raise RailwrightError(Problem("PLT001", message, cause, "uninstall one of them"))
    return found


@cache
def _load(name: str) -> Platform:
    provided = _entry_points()[name].load()
    if isinstance(provided, type) and not issubclass(provided, PlatformDefaults):
        provided = type(provided.__name__, (provided, PlatformDefaults), {})
    platform: Platform = provided()
    return platform
