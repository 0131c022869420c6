"""Input past the limits is refused, and input within them read, under a cap on memory and time."""

import gzip
import resource
import subprocess
from pathlib import Path

import pytest

READERS = {
    "items": ["conflicts", "FILE", "--", "true"],
    "conflicts": ["conflicts", "--simulate", "FILE"],
    "needs": ["conflicts", "two", "--needs", "FILE", "--", "true"],
    "sheet": ["conflicts", "two", "--sheet", "FILE"],
    "export": ["journal", "import", "new.db", "FILE"],
    "distances": ["tree", "FILE"],
    "newick": ["tree", "--exact", "--simulate", "FILE"],
    "graph": ["graph", "--ask", "count", "--simulate", "FILE"],
    "circuit": ["circuit", "info", "FILE"],
    "graphs": ["grammar", "convert", "FILE"],
    "grammar": ["grammar", "info", "FILE"],
    "alphabet": ["grammar", "learn", "--alphabet", "FILE", "--", "true"],
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.fixture
def read(program):
    def run(reader, content, statuses=(2,)):
        Path("two").write_text("a\nb\n")
        Path("FILE").write_bytes(content if isinstance(content, bytes) else content.encode())
        command = [program, *READERS[reader]]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        assert done.returncode in statuses, done.stderr[:500]
        assert "out of memory" not in done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("filler", [b"A", b"\n", b"("])
def test_a_gzip_bomb(read, reader, filler):
    assert "FILE" in read(reader, gzip.compress(filler * (1 << 22)) * 2048)


@pytest.mark.parametrize(
    ("reader", "root"), [("graph", "graphml"), ("circuit", "sbml"), ("graphs", "a")]
)
def test_xml_entities(read, reader, root):
    doubling = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(40))
    head = f'<?xml version="1.0"?><!DOCTYPE {root} [<!ENTITY e0 "ha">{doubling}]>'
    assert "amplification" in read(reader, f"{head}<{root}>&e40;</{root}>")
    assert "nest deeper" in read(reader, f"<{root}>" * 100_000)


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        ("distances", "4000000000 4000000000\na ACGT\n"),
        ("distances", "40000\na\nb 1\n"),
        ("graph", "%%MatrixMarket matrix coordinate real symmetric\n9 9 4000000000000\n2 1 1\n"),
        ("graph", "%%MatrixMarket matrix coordinate real symmetric\n4000000000 4000000000 1\n"),
        ("circuit", ".model m\n.inputs a\n.outputs a\n.mv a 4000000000\n"),
        ("grammar", "Ops f:4000000000\nAutomaton A\nStates q\nFinal States q\nTransitions\nf -> q"),
        ("alphabet", "f/4000000000\n"),
    ],
)
def test_a_size_that_is_only_claimed(read, reader, text):
    assert "FILE" in read(reader, text)


DEEP = 200_000


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        ("newick", "(" * DEEP + "a:1,b:1" + ")" * DEEP + ";"),
        ("circuit", "targets, factors\nz, " + "!(" * DEEP + "a" + ")" * DEEP),
        ("graphs", "f(" * DEEP + "a" + ")" * DEEP),
        ("graphs", "".join(f"(v{n} / c :r " for n in range(DEEP)) + "-" + ")" * DEEP),
        ("grammar", "start S\nS[] -> " + "f(" * DEEP + "a" + ")" * DEEP),
        ("grammar", "digraph " + "{" * DEEP + "}" * DEEP),
        ("export", '{"items":' + "[" * DEEP),
    ],
    ids=lambda value: value[:12],
)
def test_deep_nesting_is_read_or_refused(read, reader, text):
    read(reader, text, statuses=(0, 2))
