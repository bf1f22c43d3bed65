"""SONiC's own YANG models as a checker of `config_db.json`. pyang tells their shape, and libyang judges."""

from functools import cache
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

from tests.support.paths import shared


def _children(node, keyword):
    return {child.arg: child for child in node.i_children if child.keyword == keyword}


def _keys(node):
    return node.search_one("key").arg.split()


def _add_fields(element, node, row):
    lists, many = _children(node, "list"), _children(node, "leaf-list")
    for field, value in row.items():
        if lists and field not in _children(node, "leaf") | many:
            # A map: each field is an entry of an inner list, with its key and its value.
            ((name, inner),) = lists.items()
            entry = SubElement(element, name)
            for leaf, text in zip(_children(inner, "leaf"), (field, value), strict=True):
                SubElement(entry, leaf).text = text
            continue
        for text in value if isinstance(value, list) else value.split(",") if field in many else [value]:
            assert isinstance(text, str), (field, value)
            SubElement(element, field).text = text


def _add_row(table, node, key, row):
    parts = key.split("|")
    if inner := _children(node, "container").get(key):
        element = SubElement(table, key)
    else:
        inner = next(one for one in _children(node, "list").values() if len(_keys(one)) == len(parts))
        element = SubElement(table, inner.arg)
        for name, part in zip(_keys(inner), parts, strict=True):
            SubElement(element, name).text = part
    _add_fields(element, inner, row)


@cache
def _models():
    folder = shared("oracles/sonic-yang")
    libyang, pyang = pytest.importorskip("oopt_gnpy_libyang"), pytest.importorskip("pyang.context")
    from pyang.repository import FileRepository

    libyang.set_log_level(libyang.LogLevel.Error)
    libyang.set_log_options(libyang.LogOptions.Store)
    judge = libyang.Context(str(folder), libyang.ContextOptions.DisableSearchCwd)
    shapes = pyang.Context(FileRepository(str(folder), use_env=False))
    modules = [shapes.add_module(str(path), path.read_text()) for path in sorted(folder.glob("*.yang"))]
    shapes.validate()
    for module in modules:
        judge.load_module(module.arg)
    tables = {
        name: (top.arg, module.search_one("namespace").arg, node)
        for module in modules
        for top in _children(module, "container").values()
        for name, node in _children(top, "container").items()
    }
    return libyang, judge, tables


def problems(database):
    libyang, judge, tables = _models()
    if unknown := database.keys() - tables.keys():
        return [f"no model has {name}" for name in unknown]
    tops = {}
    for name, rows in database.items():
        top, namespace, node = tables[name]
        table = SubElement(tops.setdefault(top, Element(top, xmlns=namespace)), name)
        for key, row in rows.items():
            _add_row(table, node, key, row)
    text = "".join(tostring(top, encoding="unicode") for top in tops.values())
    options = libyang.ValidationOptions.Present | libyang.ValidationOptions.NoState
    try:
        judge.parse_data(text, libyang.DataFormat.XML, libyang.ParseOptions.Strict, options)
    except libyang.Error as error:
        found = [f"{one.message} {one.data_path}" for one in judge.errors()] or [str(error)]
        judge.clean_all_errors()
        return found
    return []
