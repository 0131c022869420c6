"""The correction for rates that vary among sites."""

import re
from pathlib import Path

import pytest

# Of 100 columns, 20 differ by a transition and 10 by a transversion.
PAIR = f">a\n{'A' * 100}\n>b\n{'G' * 20}{'C' * 10}{'A' * 70}\n"


def length(newick):
    return sum(map(float, re.findall(r":([^,)]+)", newick)))


@pytest.mark.parametrize(
    ("model", "expected"),
    [("jc", 0.75 * 0.5 * (0.6**-2 - 1)), ("k2p", 0.25 * (0.5**-2 + 0.8**-2 / 2 - 1.5))],
)
def test_the_formulas_of_jin_and_nei(inquest, model, expected):
    done = inquest("tree", "-", "--gamma", "0.5", "--model", model, input=PAIR)
    assert length(done.stdout) == pytest.approx(expected, rel=1e-5)
    assert "gamma rates of shape 0.5" in done.stderr


def test_a_large_shape_changes_little(inquest):
    text = ">a\nMKVLAAGIWEF\n>b\nMRVLSAGIFEF\n"
    plain, large, small = (
        length(inquest("tree", "-", *options, input=text).stdout)
        for options in ([], ["--gamma", "1000"], ["--gamma", "0.5"])
    )
    assert plain < large < 1.001 * plain < 0.95 * small


def test_it_is_refused_where_it_means_nothing(inquest):
    gamma = ["tree", "--gamma", "1"]
    assert "corrects nothing" in inquest(*gamma, "-", "--model", "p", input=PAIR, status=2).stderr
    assert "a matrix" in inquest(*gamma, "-", input="2\na 0 3\nb 3 0\n", status=2).stderr
    Path("known.nwk").write_text("(a:1,b:1,c:1);")
    assert "--gamma is for" in inquest(*gamma, "--simulate", "known.nwk", status=2).stderr


def test_a_journal_is_not_reused_for_another_shape(inquest):
    Path("pair.fa").write_text(PAIR)
    run = ["tree", "pair.fa", "--journal", "journal", "--gamma"]
    inquest(*run, "0.5")
    assert "--gamma 0.5" in inquest(*run, "2", status=2).stderr


def test_python(library):
    Path("pair.fa").write_text(PAIR)
    tree = library.tree_from_file("pair.fa", gamma=0.5)
    assert length(str(tree)) == pytest.approx(0.75 * 0.5 * (0.6**-2 - 1), rel=1e-5)
    with pytest.raises(library.BadInput, match="shape"):
        library.tree_from_file("pair.fa", gamma=-1)
