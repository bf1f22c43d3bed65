"""The quick YAML reader against the library, and the writer against another library."""

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from railwright.configtree.keyed import Entry
from railwright.configtree.yaml_reader import read_plain_blocks, read_with_library
from railwright.platforms.cumulus.grammar import as_yaml
from tests.cumulus.support import MANAGEMENT, TENANTS, built, small
from tests.support.paths import shared

WORDS = st.sampled_from(
    ["a", "b", "c", "1:1", "fd00::1/64", "'a b'", '"x#"', "on", "null", "a #c", "a#", "''", "'''a'", "$6$,"]
)
LINES = st.builds(
    "{}{}:{}".format,
    st.sampled_from(["- ", "  ", "    ", "    ", "    ", "      ", "      ", ""]),
    WORDS,
    st.one_of(
        st.sampled_from(["", "", " {}", " ", " |\n      # a\n\n       b: c", " |\n        d", " |"]),
        WORDS.map(" {}".format),
    ),
)


def shape(entry):
    return entry.line, entry.form, entry.value if entry.is_value else {key: shape(one) for key, one in entry.items()}


def test_a_built_file_takes_the_quick_way():
    lines = built(small(tenants=TENANTS, management=MANAGEMENT))["leaf001"].split("\n")
    assert shape(read_plain_blocks(lines))[1:] == shape(read_with_library(lines))[1:]


@settings(max_examples=300)
@given(st.lists(LINES, min_size=1, max_size=3))
def test_whatever_the_quick_reader_takes_the_library_reads_alike(lines):
    lines = "\n".join(["- set:", *lines, "    ? a,b", "    : z: y"][: -2 if len(lines) == 2 else None]).split("\n")
    if (quick := read_plain_blocks(lines)) is not None:
        assert shape(quick) == shape(read_with_library(lines))


def test_a_real_export_takes_the_quick_way():
    lines = shared("samples/nvue/era-2-8-9-400-core-01.yaml").read_text().split("\n")
    assert shape(read_plain_blocks(lines))[1:] == shape(read_with_library(lines))[1:]


def test_written_text_stays_text():
    texts = [
        "no",
        "On",
        "010",
        "1:1",
        "1e3",
        "~",
        "*",
        "a: b",
        "it's",
        " a ",
        "é\x85\u2028",
        'a\n\t"\\',
        "x" * 2000,
        "<<",
        "# a\n\n  b: c\n",
        " a\n",
        "a\n\n",
    ]
    entry = Entry()
    for text in texts:
        entry.made(text).assign(text)
    assert yaml.safe_load(as_yaml(entry)) == [{"set": {text: text for text in texts}}]
