"""Sort the paths that `lint` is given into intents, and sets of configs that belong together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from railwright.intent.text import read_text
from railwright.model.problems import Place, Problem, RailwrightError
from railwright.output import manifest
from railwright.saved.detect import detect
from railwright.saved.files import walk

_YAML = (".yaml", ".yml")
_INTENT_KEY = re.compile(r"""(?mi)^ {0,4}["']?(gpus|server|switch)["']? *: *\S""")
_TOP_OF_AN_INTENT = re.compile(r"""(?mi)^ {0,2}["']?(gpus|backend|extra[_ -]config)["']? *:""")

# In a folder these are expected beside configs. Named outright, each is judged like any file.
_NOT_CONFIGS = frozenset(
    {".md", ".rst", ".csv", ".lock", ".j2", ".py", ".sh", ".png", ".jpg", ".svg", ".pdf", ".html", ".toml"}
)
_DOCUMENTS = re.compile(r"(?i)(readme|licen[cs]e|makefile|changelog)(\..*)?")


@dataclass(slots=True)
class Inputs:
    """Each of `fabrics` lists folders' worth of files; `skipped` are files in folders that are plainly no configs."""

    intents: list[Path] = field(default_factory=list)
    fabrics: dict[Path | None, dict[Path, list[Path]]] = field(default_factory=dict)
    skipped: list[Path] = field(default_factory=list)
    maybe_configs: set[Path] = field(default_factory=set)  # JSON, which may be a config or a command's output
    problems: list[Problem] = field(default_factory=list)


def sort_inputs(paths: Iterable[Path]) -> Inputs:
    inputs, seen = Inputs(), set[Path]()
    for path in paths:
        try:
            files = list(_files(path))
        except RailwrightError as error:
            inputs.problems += error.problems
            continue
        usable = [_sort_file(file, inputs, seen, named=file == path) for file in files]
        if not any(usable):
            fix = "name a folder of configs, or an intent"
            inputs.problems.append(Problem("CFG001", "nothing to check", "it holds no config", fix, Place(str(path))))
    return inputs


def _files(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield from (file for _, files in walk(path) for file in files)
    else:
        yield path


def _sort_file(file: Path, inputs: Inputs, seen: set[Path], *, named: bool) -> bool:
    if (whole := file.absolute()) in seen:
        return True
    seen.add(whole)
    kind = _kind(file, named=named)
    if kind == "intent":
        inputs.intents.append(file)
    elif kind == "config":
        if file.suffix == ".json" and not named:
            inputs.maybe_configs.add(file)
        inputs.fabrics.setdefault(_build_folder(whole), {}).setdefault(file.parent, []).append(file)
    elif not _is_built(whole):
        inputs.skipped.append(file)
    return kind != "other"


def _kind(file: Path, *, named: bool) -> str:
    if file.name.endswith(".clab.yml") and not named:
        return "other"
    if file.suffix.lower() in _YAML:
        try:
            text = read_text(file)
        except RailwrightError:
            return "intent"  # reading it again reports why it cannot be read
        # An intent's `extra_config` may well look like a config.
        found = None if _TOP_OF_AN_INTENT.search(text) else detect(file.name, text.split("\n"))
        if isinstance(found, tuple) and found[2].certain:
            return "config"
        return "intent" if named or _INTENT_KEY.search(text) else "other"
    plainly_not = file.suffix.lower() in _NOT_CONFIGS or _DOCUMENTS.fullmatch(file.name)
    return "other" if plainly_not and not named else "config"


def _build_folder(file: Path) -> Path | None:
    """Two builds are two fabrics, even when they are linted in one run."""
    return file.parents[2] if len(file.parents) > 2 and file.parents[1].name == "configs" else None


def _is_built(file: Path) -> bool:
    return any((folder / manifest.NAME).exists() for folder in file.parents[:2])
