"""--max-items for graph, partition and verify, on a black box that refuses larger questions."""

import sys
from pathlib import Path

import pytest

EDGES = {(0, 7), (3, 19), (7, 12), (15, 16)}

WORKER = f"""
import json, sys
for line in sys.stdin:
    question = json.loads(line)
    items = set(map(int, question["items"]))
    assert len(items) <= 6
    count = sum(a in items and b in items for a, b in {EDGES})
    answer = count if question["ask"] == "count" else count > 0
    print(json.dumps({{"id": question["id"], "answer": answer}}), flush=True)
"""

BOX = ["--max-items", 6, "--worker", "--", sys.executable, "worker.py"]


@pytest.fixture(autouse=True)
def files(program):
    Path("worker.py").write_text(WORKER)
    Path("items").write_text("".join(f"{vertex}\n" for vertex in range(20)))
    Path("old").write_text("0 7\n3 19\n7 13\n15 16\n")


def groups(done):
    return {tuple(map(int, line.split())) for line in done.stdout.splitlines() if "\t" in line}


@pytest.mark.parametrize("ask", ["any", "count"])
def test_each_command_obeys(inquest, ask):
    learned = inquest("graph", "items", "--ask", ask, *BOX)
    assert groups(learned) == EDGES
    assert groups(inquest("graph", "items", "--ask", ask, "--known", "old", *BOX)) == EDGES
    parts = groups(inquest("partition", "items", "--ask", ask, *BOX))
    assert parts == {(0, 7, 12), (3, 19), (15, 16)}
    Path("new").write_text(learned.stdout)
    assert "every pair is settled, if" in inquest("verify", "new", "--ask", ask, *BOX).stdout
    inquest("verify", "old", "--items", "items", "--ask", ask, *BOX, status=1)


@pytest.mark.parametrize("ask", ["any", "count", "distance"])
def test_a_tree(inquest, ask):
    edges = {(vertex // 2, vertex) for vertex in range(1, 20)}
    Path("tree").write_text("".join(f"{a} {b}\n" for a, b in edges))
    options = ["--ask", ask, "--tree", "--max-items", 4, "--simulate", "tree"]
    assert groups(inquest("graph", "items", *options)) == edges
    assert inquest("verify", "tree", *options).stdout.startswith("matches")


def test_degrees(inquest):
    degrees = dict(groups(inquest("graph", "items", "--ask", "count", "--degrees", *BOX)))
    assert degrees == {v: sum(v in edge for edge in EDGES) for v in range(20)}


def test_python(library):
    def count(items):
        assert len(items) <= 6
        return sum(a in items and b in items for a, b in EDGES)

    options = {"ask": "count", "max_items": 6}
    found = library.graph(range(20), count, **options)
    assert set(found.edges) == EDGES and not library.verify(found, count, **options).differs
    assert len(library.partition(range(20), count, **options).components) == 16
    assert library.degrees(range(20), count, max_items=6).degrees[7] == 2
