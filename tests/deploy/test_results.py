import json
from xml.etree import ElementTree

from railwright.deploy.results import Result, as_json, as_junit, as_text, worst

HOSTILE = ']]></failure><x a="&amp;">\x00\x1b[2J\r\n\ufffe\udc80é'
SHOWN = ']]></failure><x a="&amp;">\\x00\\x1b[2J\\r\\n\\ufffe\\udc80é'
RESULTS = [
    Result(f"leaf00{number}", "cabling", verdict, (HOSTILE, "second"))
    for number, verdict in enumerate(["pass", "warn", "fail", "unknown", "unreachable"])
]


def test_a_neighbours_text_stays_text_in_junit():
    root = ElementTree.fromstring(as_junit("a<b", RESULTS).encode("ascii"))
    assert root.attrib == {"name": "a<b", "tests": "5", "failures": "1", "errors": "1"}
    assert root[0].get("skipped") == "1"
    assert [(child.tag, child.text) for case in root[0] for child in case] == [
        (tag, f"{SHOWN}\nsecond") for tag in ("system-out", "system-out", "failure", "skipped", "error")
    ]
    assert root.find(".//failure").get("message") == SHOWN


def test_text_and_json():
    assert all(line.isprintable() for line in as_text(RESULTS))
    assert json.loads(json.dumps(as_json(RESULTS)))["devices"]["leaf002"]["checks"]["cabling"]["messages"][0] == HOSTILE


def test_the_worst_verdict_counts_and_unknown_is_none():
    assert [worst(RESULTS[:count]) for count in range(1, 6)] == ["pass", "warn", "fail", "fail", "unreachable"]
