"""inquest.reduce, judged by Python's own parsers."""

import ast
import inspect
import json
import random
import textwrap
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest


def judge(library, parse, holds):
    def fails(text):
        try:
            return holds(parse(text))
        except (SyntaxError, ValueError):
            raise library.CannotTell from None

    return fails


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_python_loses_its_blocks_and_names(library, line_end):
    def has_loop_in_loop(tree):
        loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
        return any(inner in ast.walk(outer) for outer in loops for inner in {*loops} - {outer})

    source = inspect.getsource(textwrap).replace("\n", line_end)
    found = library.reduce(source, judge(library, ast.parse, has_loop_in_loop), journal=False)
    assert has_loop_in_loop(ast.parse(found.value))
    assert len("".join(found.value.split())) <= len("whilea:whileb:c")
    assert found.cost.questions < 400


def test_json_stays_json(library):
    rows = [{"id": i, "tags": ["a", {"deep": [i, None]}], "name": f"n {i}"} for i in range(300)]
    rows[170]["tags"][1]["deep"].insert(1, 2.5)
    fails = judge(
        library, json.loads, lambda value: '"deep": [2.5' in json.dumps(value).replace("170, ", "")
    )
    with ThreadPoolExecutor(2) as executor:
        found = library.reduce(json.dumps({"rows": rows}, indent=1), fails, executor=executor)
    assert json.loads(found.value) == {"deep": [2.5]}


def test_xml_keeps_its_tags_in_pairs(library):
    books = "".join(f'<book id="b{i}" lang="en"><title>T {i}</title></book>\n' for i in range(99))
    text = f'\ufeff<?xml version="1.0"?>\n<!-- <all> -->\n<shelf>{books}</shelf>'
    path = "book[@id='b42']/title"
    fails = judge(library, ElementTree.fromstring, lambda root: root.find(path) is not None)
    smallest = library.reduce(text, fails).value
    assert "".join(smallest.split()).lstrip("\ufeff")[3:-4] == '<bookid="b42"><title/></book>'


def test_a_string_with_many_escapes_may_be_cut_short(library):
    text = json.dumps({"body": json.dumps(["x"] * 200_000 + ["BUG"])})[:-2] + '\nf("a b")'
    assert library.reduce(text, lambda part: "BUG" in part, journal=False).value == "BUG"


def test_bytes_and_lists_keep_their_kind(library):
    assert library.reduce(b"ab\0\xffcd\0", lambda part: b"\0\xff" in part).value == b"\0\xff"
    items = [[1], "a\n", 3, 3, None, 3, [1]]
    found = library.reduce(items, lambda part: part.count(3) > 1 and None in part)
    assert sorted(found.value, key=str) == [3, 3, None] and found.verdict == "minimal"


def test_items_that_only_go_together(library):
    def fails(part):
        if any((f"open {name}" in part) != (f"close {name}" in part) for name in "abc"):
            raise library.CannotTell
        return "crash" in part

    steps = ["open a", "open b", "close a", "crash", "open c", "close b", "close c"]
    assert library.reduce(steps, fails).value == ["crash"]


def test_a_flaky_failure_is_measured(library):
    chance = random.Random(1)
    text = " ".join(f"word{number}" for number in range(300))
    found = library.reduce(text, lambda part: "d123" in part and chance.random() < 0.6)
    assert found.value == "d123" and 0.4 < found.failure_rate < 0.8 and "flaky" in found.shown


def test_an_unfinished_run_raises_with_its_best(library):
    with pytest.raises(library.BudgetSpent) as spent:
        library.reduce(range(1000), lambda part: 700 in part, budget=10)
    assert 700 in spent.value.result.value and len(spent.value.result.value) < 1000
    with pytest.raises(library.BoxBroke, match="does not fail"):
        library.reduce("text", lambda part: False)
