"""Our Newick in the programs that people hand it to, and in our own reader."""

import itertools
import json
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import dendropy
import pytest

PATTERNS = [
    "GCF_0000{}.2",
    "hCoV-19/Peru/x-{}/2021|EPI_ISL_7",
    "Homo_sapiens_{}",
    "sp|P0{}|CYC_HUMAN",
    "AB{}.1/12-340",
    "ERR{}#4",
    "HLA-A*{}",
    "{}",
]
ROOTINGS = [[], ["--midpoint"], ["--outgroup", "Homo_sapiens_2"], ["--support"]]
STAR = "(a:1,b:1,c:2,d:1,e:3,(f:1,g:1,h:0,i:0,j:0):2);"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def leaves(newick):
    tree = dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True)
    return sorted(leaf.taxon.label for leaf in tree.leaf_node_iter())


def nodes(inquest, *arguments):
    tree = json.loads(inquest("tree", *arguments, "--format", "json").stdout)
    tree["children"] = Counter(tree["parent"][1:])
    return tree


def is_binary(tree, at_root):
    return all(count == (2 if node else at_root) for node, count in tree["children"].items())


def empty_edges(tree):
    return [node for node in tree["children"] if node and tree["length"][node] == 0]


@pytest.fixture
def outbreak(program):
    """Writes in.fa, with many descendants of one ancestor and copies of some. Gives the names."""
    rng = random.Random(1)
    rows = [rng.choices("ACGT", k=200)]
    for site in range(17):
        rows.append(rng.choice([rows[0], rows[-1]]).copy())
        rows[-1][site] = "C" if rows[-1][site] == "A" else "A"
    rows += [rows[0]] * 4 + [rows[2], rows[5], rows[5]]
    names = [PATTERNS[row % len(PATTERNS)].format(row) for row in range(len(rows))]
    records = zip(names, map("".join, rows), strict=True)
    Path("in.fa").write_text("".join(f">{name}\n{text}\n" for name, text in records))
    return sorted(names)


@needs("fasttree")
@pytest.mark.parametrize("options", [*ROOTINGS, ["--exact", "--model", "p"]])
def test_fasttree_starts_from_our_tree(inquest, outbreak, options):
    inquest("tree", "in.fa", "-o", "start.nwk", *options)
    assert leaves(run("fasttree", "-nt", "-quiet", "-intree", "start.nwk", "in.fa")) == outbreak


@needs("iqtree2")
@pytest.mark.parametrize("options", ROOTINGS)
def test_iqtree_fits_our_tree(inquest, outbreak, options):
    inquest("tree", "in.fa", "-o", "start.nwk", *options)
    run("iqtree2", "-s", "in.fa", "-te", "start.nwk", "-m", "JC", "-quiet")
    assert len(leaves(Path("in.fa.treefile").read_text())) == len(outbreak)


@needs("Rscript")
def test_ape_reads_the_names_and_a_binary_tree(inquest, outbreak):
    if subprocess.run(["Rscript", "-e", "library(ape)"], capture_output=True).returncode:
        pytest.skip("needs ape")
    inquest("tree", "in.fa", "-o", "t.nwk", "--midpoint", "--support")
    script = """t <- ape::read.tree("t.nwk")
        stopifnot(ape::is.binary(t), ape::is.rooted(t))
        writeLines(t$tip.label)"""
    assert sorted(run("Rscript", "-e", script).splitlines()) == outbreak


def test_dendropy_reads_thousands_of_copies(inquest):
    names = [f"GCF_{number}" for number in range(3000)]
    Path("in.fa").write_text("".join(f">{name}\nACGT\n" for name in names))
    assert leaves(inquest("tree", "in.fa").stdout) == sorted(names)


def test_only_punctuation_and_white_space_are_quoted(inquest):
    bare = ["a_b", "a|b/c", "x=1", "#1", "é猫", "007", '"{\\}"']
    quoted = ["a b", *(f"a{mark}b" for mark in "()[]:;,")]
    names = [*bare, *quoted, "it's"]
    Path("items").write_text("\n".join(names))
    newick = inquest("tree", "items", "--", "sh", "-c", 'test "$1" = "$2"; echo $?').stdout
    for word in [*bare, *(f"'{name}'" for name in quoted), "'it''s'"]:
        assert f"({word}:" in newick or f",{word}:" in newick
    Path("t.nwk").write_text(newick)
    assert sorted(filter(None, nodes(inquest, "--simulate", "t.nwk")["name"])) == sorted(names)


@pytest.mark.parametrize("quote", ["", "'"])
def test_our_reader_takes_underscores_bare_or_quoted(inquest, quote):
    Path("old.nwk").write_text("('a_1':1,'b_1':2,('c_1':1,'d_1':1):3);".replace("'", quote))
    options = ["--simulate", "old.nwk", "--add-to", "old.nwk", "--outgroup", "b_1"]
    assert inquest("tree", *options).stdout.endswith(",b_1:1);\n")


@pytest.mark.parametrize("method", ["noisy", "exact", "longest-path"])
def test_a_tree_is_binary_unless_collapsed(inquest, method):
    Path("star.nwk").write_text(STAR)
    star = ["--simulate", "star.nwk", "--method", method]
    assert is_binary(nodes(inquest, *star), at_root=3)
    assert is_binary(nodes(inquest, *star, "--midpoint"), at_root=2)
    assert sorted(nodes(inquest, *star, "--collapse")["children"].values()) == [5, 6]


def test_empty_edges_never_keep_an_outgroup_apart(inquest):
    Path("star.nwk").write_text(STAR)
    for group in [*itertools.combinations("abcde", 2), *itertools.combinations("fghij", 3)]:
        outgroup = [f"--outgroup={name}" for name in group]
        tree = nodes(inquest, "--simulate", "star.nwk", *outgroup)
        second = tree["parent"].index(0, 2)
        sides = tree["name"][:second], tree["name"][second:]
        assert set(group) in [set(filter(None, side)) for side in sides]
        assert is_binary(tree, at_root=2)


@pytest.mark.parametrize("seed", range(4))
def test_empty_edges_have_no_support(inquest, outbreak, seed):
    inquest("tree", "in.fa", "-o", "old.nwk")
    for options in [], ["--add-to", "old.nwk"]:
        tree = nodes(inquest, "in.fa", "--model", "p", "--support", "--seed", seed, *options)
        assert is_binary(tree, at_root=3) and len(empty_edges(tree)) > 7
        assert all(tree["support"][node] is None for node in empty_edges(tree))
        assert any(tree["support"])


@pytest.mark.parametrize("method", ["noisy", "exact"])
def test_adding_to_a_tree_of_either_shape(inquest, method):
    Path("star.nwk").write_text(STAR)
    star = ["--simulate", "star.nwk", "--method", method, "--add-to", "old.nwk"]
    for old in "((a:1,b:1):0,(c:2,d:1,f:3):0);", "((a:1,b:1):0,((c:2,d:1):0,f:3):0);":
        Path("old.nwk").write_text(old)
        assert is_binary(nodes(inquest, *star), at_root=2)
        collapsed = nodes(inquest, *star, "--collapse")
        assert all(collapsed["parent"][node] == 0 for node in empty_edges(collapsed))
