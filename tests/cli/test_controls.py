"""Black boxes that are not what their user thinks: dead, dying, or deaf to their arguments."""

import sys

import pytest

MISSING = ["--", "sh", "-c", "nosuchtool | cut -f1"]

# A ring, measured until the worker has given so many answers.
RING = """
import json, sys
for count, line in enumerate(sys.stdin):
    question = json.loads(line)
    items = {int(item) for item in question["items"]}
    edges = sum((item + 1) % 30 in items for item in items)
    gap = max(items) - min(items)
    answer = {"any": edges > 0, "count": edges, "distance": min(gap, 30 - gap)}[question["ask"]]
    if count >= int(open("life").read()):
        print("the instrument is off", file=sys.stderr, flush=True)
        answer = {"any": False, "count": 0, "distance": None}[question["ask"]]
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
"""


@pytest.fixture
def ring(tmp_path):
    (tmp_path / "items").write_text("".join(f"{i}\n" for i in range(30)))
    (tmp_path / "map").write_text("".join(f"{i} {(i + 1) % 30}\n" for i in range(30)))
    return ["--worker", "--", sys.executable, "-c", RING]


@pytest.mark.parametrize("ask", ["any", "distance"])
@pytest.mark.parametrize("command", [["graph", "items"], ["partition", "items"], ["verify", "map"]])
def test_a_missing_program_is_named(inquest, ring, command, ask):
    done = inquest(*command, "--ask", ask, *MISSING, status=3)
    assert "seems to be dead" in done.stderr
    assert "nosuchtool" in done.stderr.split("standard error")[1]
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("script", "words"),
    [('awk "{" "$@" | wc -l', "wrote to standard error"), ("echo 0", "never reads its arguments")],
)
def test_a_count_of_0_is_believed_only_from_a_sound_script(inquest, ring, script, words):
    run = ["graph", "items", "--ask", "count"]
    assert words in inquest(*run, "--", "sh", "-c", script, status=3).stderr
    assert "0 edges" in inquest(*run, "--reliable", "--", "sh", "-c", script).stderr
    assert "0 edges" in inquest(*run, "--", "sh", "-c", ': "$@"; echo 0').stderr


@pytest.mark.parametrize("ask", ["any", "count", "distance"])
def test_a_run_goes_on_once_the_box_is_mended(inquest, tmp_path, ring, ask):
    run = ["graph", "items", "--ask", ask, "--journal", "kept.db", *ring]
    (tmp_path / "life").write_text("40")
    done = inquest(*run, status=3)
    assert "seems to have died" in done.stderr
    assert "the instrument is off" in done.stderr
    (tmp_path / "life").write_text("100000")
    done = inquest(run[0], "--trust-journal", *run[1:])
    assert "30 edges; exact" in done.stderr
    assert "reused" in done.stderr
    assert "none wrong" in done.stderr


def test_silence_does_not_empty_a_map(inquest, ring):
    run = ["graph", "items", "--ask", "any", "--known", "map"]
    assert "sees none of the known edges" in inquest(*run, "--", "true", status=3).stderr
    assert "30 removed" in inquest(*run, "--reliable", "--", "true").stderr


def test_a_table_without_a_diagonal_is_not_dead(inquest, tmp_path, ring):
    (tmp_path / "life").write_text("100000")
    ring[-1] = RING.replace("min(gap, 30 - gap)", "min(gap, 30 - gap) or None")
    assert "30 edges; exact" in inquest("graph", "items", "--ask", "distance", *ring).stderr


@pytest.mark.parametrize(("box", "words"), [("true", "accepted"), ("false", "rejected")])
def test_a_validator_must_tell_graphs_apart(inquest, tmp_path, box, words):
    (tmp_path / "alphabet").write_text("nil/0\na/1\n")
    run = ["grammar", "learn", "--alphabet", "alphabet"]
    done = inquest(*run, "--", box, status=3)
    assert f"{words} every graph" in done.stderr
    assert done.stdout == ""
    inquest(*run, "--reliable", "--", box)


def test_a_validator_of_xml_must_read_its_file(inquest, tmp_path):
    (tmp_path / "example.xml").write_text("<a><b/></a>")
    done = inquest("grammar", "learn", "--examples", "example.xml", "--", "true", status=3)
    assert "accepted every document" in done.stderr
