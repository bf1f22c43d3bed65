"""A config's lines from a saved file or a terminal log. Each line keeps its number."""

import re
from itertools import pairwise

_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]{0,200}\x07|[=>]|\(B)")
_PAGER = re.compile(r" ?(?:--More--(?:\(\d+%\))?|<--- More --->|-- MORE --) ?")
_PROMPT = re.compile(r"(?m)^(\[?\w[\w.@:~/-]{0,120}\]?(?:\([\w./,-]{1,60}\))?[#>$])(.{0,200})")
_SHOWS_CONFIG = re.compile(r"\bsh(?:ow?)? +(?:ru|st)|\bconfig +show\b|\bwr(?:ite)? +t|^ *(?:sudo +)?(?:cat|more) ")
_WHOLE_RUNNING = re.compile(r"\b(?:sh(?:ow?)? ru[\w-]*|wr(?:ite)? t\w*)(?: all| sanitized)?(?: ?\| ?no-more)?['\"]?$")
_ERASED_COLUMNS = 10
_TAB_COLUMNS = 4


def config_lines(text: str) -> list[str]:
    """Prompts, pager residue and the output of other commands become empty lines."""
    if "\r" in text:
        text = re.sub(r"\r{1,3}\n", "\n", text) if "\n" in text else text.replace("\r", "\n")
    if "\x1b" in text:
        text = _ESCAPE.sub("", text)
    lines = (text.expandtabs(_TAB_COLUMNS) if "\t" in text else text).split("\n")
    if "More" in text or "MORE" in text or "\b" in text or "\r" in text:
        lines = _without_pager(lines)
        text = "\n".join(lines)
    if ("#" in text or ">" in text or "$" in text) and _PROMPT.search(text):
        lines = _without_session(lines)
    return lines


def _without_pager(lines: list[str]) -> list[str]:
    usual = {_indent(line) for line in lines if line.strip() and "--" not in line} | {0}
    return [_pager_removed(_as_displayed(line), usual) for line in lines]


def _as_displayed(line: str) -> str:
    """A terminal's pager erases its own prompt, with backspaces or by returning to the line's start."""
    if "\r" in line:
        line = line.rstrip("\r").rpartition("\r")[2]
    if "\b" not in line:
        return line
    shown: list[str] = []
    for char in line:
        if char != "\b":
            shown.append(char)
        elif shown:
            shown.pop()
    return "".join(shown)


def _pager_removed(line: str, usual: set[int]) -> str:
    """Where the erasing was not recorded, its spaces are left, so the indent is matched to the file's own."""
    if not (match := _PAGER.match(line)):
        return line
    rest = line[match.end() :]
    indent = _indent(rest)
    guesses = (indent - _ERASED_COLUMNS, indent, indent + 1, indent - 1)
    return " " * next((guess for guess in guesses if guess in usual), indent) + rest.lstrip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _without_session(lines: list[str]) -> list[str]:
    prompts = {number: match for number, line in enumerate(lines) if (match := _PROMPT.match(line))}
    shows = {number for number, match in prompts.items() if _SHOWS_CONFIG.search(match[2])}
    if not shows:
        return ["" if number in prompts else line for number, line in enumerate(lines)]
    prompt = prompts[min(shows)][1]
    # A banner may hold something like a prompt, so only the very same one ends a command's output.
    ends = {number for number, match in prompts.items() if match[1] == prompt} | {*shows, len(lines)}
    outputs = [(first + 1, last) for first, last in pairwise(sorted(ends)) if first in shows]
    # The last whole running config is the current one. Failing that, the longest output is the nearest to a whole.
    running = [span for span in outputs if _WHOLE_RUNNING.search(prompts[span[0] - 1][2].strip())]
    first, last = running[-1] if running else max(outputs, key=lambda span: span[1] - span[0])
    return [""] * first + lines[first:last]
