"""Names stay text in the programs that take our results, and come back from their files."""

import csv
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

NAMES = ["=1+1", "-O2", "+1", "@a", "%a", "a&amp;b", "x\\N", "-5", "plain"]
LEARN = ("--ask", "count", "--simulate", "star.tsv")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture(autouse=True)
def star(program):
    Path("star.tsv").write_text("".join(f"plain\t{name}\n" for name in NAMES[:-1]))


def names_in(path, columns):
    with open(path, newline="") as file:
        return {cell for row in list(csv.reader(file))[1:] for cell in row[:columns]}


@pytest.mark.parametrize(
    ("command", "columns"), [(["graph"], 2), (["graph", "--degrees"], 1), (["partition"], 1)]
)
def test_formulas_get_an_apostrophe(inquest, command, columns):
    inquest(*command, *LEARN, "-o", "out.csv")
    assert names_in("out.csv", columns) == {"'" + name for name in NAMES[:4]} | set(NAMES[4:])


@needs("ssconvert")
def test_a_spreadsheet_shows_the_names(inquest):
    inquest("graph", *LEARN, "-o", "out.csv")
    subprocess.run(["ssconvert", "out.csv", "saved.csv"], check=True)
    assert names_in("saved.csv", 2) == set(NAMES)
    for path in ["out.csv", "saved.csv"]:
        inquest("verify", path, *LEARN)


@needs("dot")
def test_graphviz_shows_the_names(inquest):
    inquest("graph", *LEARN, "-o", "out.dot")
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg", "out.dot"]))
    assert sorted(text.text for text in picture.iterfind(".//{*}text")) == sorted(NAMES)


def test_names_come_back_from_igraph(inquest):
    igraph = pytest.importorskip("igraph")
    igraph.Graph.TupleList(("plain", name) for name in NAMES[:-1]).write_graphml("igraph.graphml")
    assert inquest("verify", "igraph.graphml", *LEARN).stdout.startswith("matches")
    Path("star.tsv").write_text("=1+1\t%a\n")  # igraph misreads an ampersand in an id
    inquest("graph", *LEARN, "-o", "out.graphml")
    igraph.Graph.Read_GraphML("out.graphml").write_graphml("again.graphml")
    assert inquest("verify", "again.graphml", *LEARN).stdout.startswith("matches")
