"""Every learning command, on a worker that errs."""

import json
import shlex
import sys
from pathlib import Path

import pytest

# Passes questions on to `inquest serve`, and spoils the answers that its first argument picks.
SPOILER = """
import json, subprocess, sys
server = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for count, line in enumerate(sys.stdin):
    print(line, end="", file=server.stdin, flush=True)
    question, reply = json.loads(line), json.loads(server.stdout.readline())
    if eval(sys.argv[1]):
        truth = reply["answer"] or 0
        if question["ask"] in ("any", "member"):
            reply["answer"] = not truth
        else:
            reply["answer"] = 1 - truth if question["ask"] == "inject" else truth + 1
    print(json.dumps(reply), flush=True)
"""

NAMES = [f"v{number}" for number in range(24)]
FILES = {
    "items": "\n".join(NAMES),
    "tree.nwk": "(" * 23 + "v0:1" + "".join(f",{name}:2):1" for name in NAMES[1:]) + ";",
    "hidden.tsv": "v1\tv9\nv4\tv20\nv13\n",
    "net.edges": "".join(f"{NAMES[n]} {NAMES[n // 2]}\n" for n in range(1, 24) if n != 5),
    "wires": "a\nb\nc\nd\ne\nz\n",
    "net.bnet": "a, 0\nb, 0\nc, !a\nd, b & c\ne, a | b\nz, d | !e & c\n",
    "alphabet": "nil/0\na/1\nb/1\n",
    "even": "start E\nE[] -> nil\nE[] -> a(O[])\nO[] -> a(E[])\nE[] -> b(E[])\nO[] -> b(O[])\n",
}
CASES = {
    "tree": ("tree items --exact", "tree.nwk"),
    "conflicts": ("conflicts items", "items hidden.tsv"),
    "graph-any": ("graph items --ask any", "net.edges"),
    "graph-count": ("graph items --ask count", "net.edges"),
    "graph-distance": ("graph items --ask distance", "net.edges"),
    "degrees": ("graph items --ask count --degrees", "net.edges"),
    "partition": ("partition items --ask count", "net.edges"),
    "verify": ("verify net.edges --ask count --seed 1", "net.edges"),
    "circuit": ("circuit learn wires --observe z", "net.bnet"),
    "grammar": ("grammar learn --alphabet alphabet", "even"),
}


@pytest.fixture
def learn(inquest, program):
    for name, text in FILES.items():
        Path(name).write_text(text)

    def run(case, is_wrong, *options, status=0):
        command, files = CASES[case]
        *items, truth = files.split()
        box = [sys.executable, "-S", "-c", SPOILER, is_wrong, program, "serve", *items]
        arguments = [*command.split(), *options, "--report", "report", "--worker", "--", *box]
        done = inquest(*arguments, "--simulate", truth, status=status)
        return done, json.loads(Path("report").read_text())

    return run


@pytest.mark.parametrize("case", CASES)
def test_wrong_answers_are_outvoted_and_counted(learn, case):
    trusted, promised = learn(case, "False", "--reliable")
    assert trusted.stderr.endswith("; answers were taken on trust\n")
    assert promised["reliable"] and promised["answers_wrong"] == 0

    done, report = learn(case, "count % 23 == 9")
    assert done.stdout == trusted.stdout
    wrong, checked = report["answers_wrong"], report["answers_checked"]
    assert 0 < wrong < checked / 8 and not report["reliable"]
    assert done.stderr.endswith(
        f" about {100 * wrong / checked:.2g}% of answers were wrong "
        f"({wrong} of {checked:,} checked), and were outvoted\n"
    )


def test_a_true_black_box_is_checked(learn):
    done, report = learn("graph-count", "False")
    assert done.stderr.endswith(f"; {report['answers_checked']} answers checked, none wrong\n")


def test_a_broken_promise_is_dropped_and_its_answers_are_kept(inquest, learn):
    truth, _ = learn("tree", "False")
    done, report = learn("tree", "count == 9", "--reliable", status=3)
    words = shlex.split(done.stderr.partition("to go on without --reliable: ")[2])[1:]
    assert "--reliable" not in words and inquest(*words).stdout == truth.stdout
    assert json.loads(Path("report").read_text())["reused"] > report["questions"] / 2


def test_an_error_that_persists_is_not_blamed_on_chance(learn):
    done, report = learn(
        "tree", "'v7' in question['items'] and len(''.join(question['items'])) == 4", status=3
    )
    assert "repeats did not change" in done.stderr and "outvoted" not in done.stderr
    assert report["verdict"] == "no tree" and "v7" in report["witness"]


@pytest.mark.parametrize("wrong", ["7 + 1000 * random()", "2 * int(3 * random())"])
def test_distances_that_repeats_cannot_settle_give_no_tree(inquest, wrong):
    Path("items").write_text("\n".join(f"v{number}" for number in range(60)))
    script = f"""
import json, sys
from random import random, seed
seed(1)
for line in sys.stdin:
    question = json.loads(line)
    a, b = (int(name[1:]) for name in question["items"])
    print(json.dumps({{"id": question["id"], "answer": a != b and abs(a - b) + {wrong} or 0}}))
    sys.stdout.flush()
"""
    done = inquest("tree", "items", "--worker", "--", sys.executable, "-c", script, status=3)
    assert "too erratic" in done.stderr
    assert "three repeats in four" not in done.stderr or "were wrong" not in done.stderr
