"""What the commands say about the first row of a table, and how a user overrules it."""

import json
from pathlib import Path

import pytest

NOTE = "genes.tsv:1: the row with 'SRC' and 'DST' is taken for a header (--header)"


@pytest.mark.parametrize(
    ("arguments", "is_edge", "has_note"),
    [
        ([], False, True),
        (["--header", "yes"], False, False),
        (["--header", "no"], True, False),
        (["items"], True, False),
    ],
)
def test_genes_that_look_like_a_header(inquest, arguments, is_edge, has_note):
    Path("genes.tsv").write_text("SRC\tDST\nEGFR\tGRB2\nTP53\tMDM2\n")
    Path("items").write_text("SRC\nDST\nEGFR\nGRB2\nTP53\nMDM2\n")
    done = inquest("graph", *arguments, "--ask", "count", "--simulate", "genes.tsv")
    assert len(done.stdout.splitlines()) >= 2 and ("SRC" in done.stdout) == is_edge
    assert (NOTE in done.stderr) == has_note


def test_a_server_takes_the_flag(inquest):
    Path("genes.tsv").write_text("SRC\tDST\nEGFR\tGRB2\n")
    line = json.dumps({"id": 1, "ask": "count", "items": ["SRC", "DST"]})
    assert NOTE in inquest("serve", "--simulate", "genes.tsv", input=line, status=2).stderr
    done = inquest("serve", "--simulate", "genes.tsv", "--header", "no", input=line)
    assert json.loads(done.stdout)["answer"] == 1


def test_a_journal_knows_how_the_file_was_read(inquest):
    Path("genes.tsv").write_text("SRC\tDST\nEGFR\tGRB2\n")
    Path("items").write_text("SRC\nDST\nEGFR\nGRB2\n")
    command = ["graph", "items", "--ask", "count", "--simulate", "genes.tsv", "--journal", "j"]
    inquest(*command)
    assert "another black box" in inquest(*command, "--header", "yes", status=2).stderr


def test_a_title_above_a_matrix_is_mentioned(inquest):
    Path("m.csv").write_text("Tuesday\n,a,b,c\na,0,2,3\nb,2,0,3\nc,3,3,0\n")
    assert "m.csv:2: this row is taken for the header" in inquest("tree", "m.csv").stderr
