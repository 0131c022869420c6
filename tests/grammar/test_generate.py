"""Inputs for a parser's tests, and files that the grammar commands once refused or misread."""

import re
from pathlib import Path

import pytest

SUMS = """\
start E
E[] -> one
E[] -> add(E[], T[])
E[] -> let(?x, B[?x])
T[] -> neg(T[])
T[] -> two
B[?x] -> var(?x)
B[?x] -> add(B[?x], E[])
Unused[] -> three
"""

AMR = """\
The Little Prince (chapter 1)

1. The boy wants to go.  (lpp.1)
(w / want-01
   :ARG0 (b / boy))
2. He sleeps: soundly.

(s / sleep-01)
"""


@pytest.fixture(autouse=True)
def sums(program):
    Path("sums.grammar").write_text(SUMS)


def test_a_cover_uses_every_useful_rule(inquest):
    members = inquest("grammar", "sample", "sums.grammar", "--cover").stdout
    parsed = inquest("grammar", "parse", "sums.grammar", "-", "--derivation", input=members).stdout
    assert len(set(re.findall(r"^    (.*)", parsed, re.M))) == 7
    assert len(members.splitlines()) < 7


def test_near_misses_are_rejected_and_differ(inquest):
    misses = inquest("grammar", "sample", "sums.grammar", "--near-misses", "-n", 200).stdout
    parsed = inquest("grammar", "parse", "sums.grammar", "-", input=misses, status=1)
    assert "0 of 200 graphs accepted" in parsed.stderr
    assert len(set(misses.splitlines())) == 200


def test_a_language_without_near_misses_says_so(inquest):
    Path("all.grammar").write_text("start S\nS[] -> a(S[])\nS[] -> nil\n")
    done = inquest("grammar", "sample", "all.grammar", "--near-misses", status=2)
    assert "found 0 near misses" in done.stderr


def test_a_folder_gets_a_file_each_and_is_never_mixed(inquest):
    sample = ["grammar", "sample", "sums.grammar", "-n", 5, "--folder", "out/corpus"]
    inquest(*sample)
    files = sorted(Path("out/corpus").iterdir())
    assert "5 of 5" in inquest("grammar", "parse", "sums.grammar", *files).stderr
    assert "is not empty" in inquest(*sample, status=2).stderr


@pytest.mark.parametrize("lines", ["3.14\n-20\n", "1 + 2\n", "f(1,)\n"])
def test_plain_strings_are_not_taken_for_graphs(inquest, lines):
    Path("examples").write_text(lines)
    done = inquest("grammar", "learn", "--examples", "examples", "--", "true", status=2)
    assert "as strings" in done.stderr and "--from" in done.stderr


def test_an_empty_grammar_is_no_result_without_examples(inquest):
    deep = "S[] -> " + "f(a, " * 9 + "g(b, b, c)" + ")" * 9
    Path("deep.grammar").write_text(f"start S\n{deep}\n")
    inquest("grammar", "convert", "deep.grammar", "-o", "deep.timbuk")
    learn = ["grammar", "learn", "--simulate", "deep.timbuk", "--no-teacher"]
    done = inquest(*learn, status=3)
    assert "examples" in done.stderr and done.stdout == ""


def test_an_automaton_whose_letter_is_a_space(inquest):
    Path("w.grammar").write_text('start S\nS[] -> nil\nS[] -> " "(T[])\nT[] -> "\\t"(S[])\n')
    inquest("grammar", "convert", "w.grammar", "-o", "w.dot")
    assert "digraph automaton" in Path("w.dot").read_text()
    assert inquest("grammar", "diff", "w.grammar", "w.dot").stdout == "equal\n"


def test_penman_with_prose_between_its_graphs(inquest):
    bare = "(w / want-01 :ARG0 (b / boy))\n(s / sleep-01)\n"
    graphs = inquest("grammar", "convert", "-", input=AMR).stdout
    assert re.sub("(?m)^#.*\n", "", graphs) == inquest("grammar", "convert", "-", input=bare).stdout
    assert "# 2. He sleeps: soundly.\n" in graphs
    lost = AMR.replace("(s / sleep-01)", "s / sleep-01")
    assert "expected a graph" in inquest("grammar", "convert", "-", input=lost, status=2).stderr
