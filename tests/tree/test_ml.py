"""`inquest tree --ml` as users run it, and against IQ-TREE."""

import json
import math
import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"

needs_iqtree = pytest.mark.skipif(not shutil.which("iqtree2"), reason="needs iqtree2")


def evolve(count, columns, letters="ACGT", *, shape=0.7, stretch=1, near=0.5):
    """Each new sequence parts from an earlier one. Neighbours in `letters` exchange most often."""
    rng = random.Random(count)
    rates = [rng.gammavariate(shape, 1 / shape) for _ in range(columns)]

    def changed(row):
        length = stretch * rng.uniform(0.02, 0.1)
        return [
            (state ^ 1 if rng.random() < near else rng.randrange(len(letters)))
            if rng.random() > math.exp(-length * rate)
            else state
            for state, rate in zip(row, rates, strict=True)
        ]

    rows = [rng.choices(range(len(letters)), k=columns)]
    while len(rows) < count:
        parent = rows.pop(rng.randrange(len(rows)))
        rows += [changed(parent), changed(parent)]
    return {f"s{i}": "".join(letters[state] for state in row) for i, row in enumerate(rows)}


def write(rows, name="a.fasta"):
    Path(name).write_text("".join(f">{key}\n{row}\n" for key, row in rows.items()))
    return name


def refined(inquest, *arguments):
    done = inquest("tree", *arguments, "--ml", "--format", "json", "--report", "report.json")
    return json.loads(done.stdout), json.loads(Path("report.json").read_text())["likelihood"]


def iqtree_says(label):
    return float(re.search(rf"{label}: (\S+)", Path("a.fasta.iqtree").read_text())[1])


def iqtree_score(model, *options):
    command = ["iqtree2", "-s", "a.fasta", "-te", "a.nwk", "-m", model, "-nt", "1", "-redo"]
    subprocess.run([*command, *options], check=True, capture_output=True, timeout=300)
    return iqtree_says("Log-likelihood of the tree")


@needs_iqtree
@pytest.mark.parametrize("letters", ["AGCT", AMINO_ACIDS])
def test_iqtree_gives_the_same_likelihood_and_can_hardly_raise_it(inquest, letters):
    rows = evolve(40, 300, letters)
    for name in list(rows)[::3]:
        rows[name] = "-" * 120 + rows[name][120:]
    done = inquest("tree", write(rows), "--ml", "-o", "a.nwk", "--report", "report.json")
    found = json.loads(Path("report.json").read_text())["likelihood"]
    assert f"log-likelihood {found['log_likelihood']:.2f} under {found['model']}" in done.stderr

    fixed = "LG"
    if found["rates"]:
        rates = ",".join(map(str, list(found["rates"].values())[:5]))
        fixed = f"GTR{{{rates}}}+F{{{','.join(map(str, found['frequencies'].values()))}}}"
    same = iqtree_score(f"{fixed}+G4{{{found['shape']}}}", "-blfix")
    assert same == pytest.approx(found["log_likelihood"], abs=0.02)
    assert iqtree_score(found["model"]) == pytest.approx(found["log_likelihood"], abs=2)


@needs_iqtree
@pytest.mark.parametrize(
    ("how", "slack"),
    [
        ({"letters": AMINO_ACIDS, "shape": 2, "stretch": 10}, 0.4),
        ({"letters": "AGCT", "shape": 0.3, "stretch": 15, "near": 0.8}, 2),
    ],
)
def test_long_trees_have_the_shape_and_length_that_iqtree_finds(inquest, how, slack):
    inquest("tree", write(evolve(30, 400, **how)), "--ml", "-o", "a.nwk", "--report", "report.json")
    found = json.loads(Path("report.json").read_text())["likelihood"]
    assert iqtree_score(found["model"]) == pytest.approx(found["log_likelihood"], abs=slack)
    length = sum(map(float, re.findall(r":([^,)]+)", Path("a.nwk").read_text())))
    assert length == pytest.approx(iqtree_says(r"sum of branch lengths\)"), rel=0.1)
    assert found["shape"] == pytest.approx(iqtree_says("Gamma shape alpha"), rel=0.1)


def test_the_model_that_made_the_data_is_found(inquest):
    _, found = refined(inquest, write(evolve(60, 1500, "AGCT")))
    assert found["shape"] == pytest.approx(0.7, rel=0.25)
    for pair, rate in found["rates"].items():
        assert rate == pytest.approx(5 if pair in ("AG", "CT") else 1, rel=0.25)


def test_every_inner_edge_with_a_length_has_support_and_the_tree_stays(inquest):
    plain, _ = refined(inquest, write(evolve(150, 200)))
    tree, _ = refined(inquest, "a.fasta", "--support")
    assert (tree["parent"], tree["name"]) == (plain["parent"], plain["name"])
    inner = set(tree["parent"]) - {-1, 0}
    for node, (length, support) in enumerate(zip(tree["length"], tree["support"], strict=True)):
        assert (support is not None) == (node in inner and length > 0)
    values = [support for support in tree["support"] if support is not None]
    assert 0 < min(values) < 0.9 and 0.999 < max(values) <= 1


def test_support_is_shared_between_pairings_with_equal_evidence(inquest):
    common = "ACGT" * 50
    ends = {"a": "AAAAAACG", "b": "AAACCCGG", "c": "CCCAAACT", "d": "CCCCCCCG"}
    tree, _ = refined(inquest, write({key: common + end for key, end in ends.items()}), "--support")
    assert max(filter(None, tree["support"])) == pytest.approx(0.5, abs=0.1)


def test_equal_sequences_hang_together_and_collapse(inquest):
    rows = evolve(12, 200)
    rows |= {f"copy{i}": rows["s3"] for i in range(4)}
    binary, _ = refined(inquest, write(rows))
    assert set(Counter(binary["parent"][1:]).values()) == {2, 3}
    tree, _ = refined(inquest, "a.fasta", "--collapse")
    copies = [node for node, name in enumerate(tree["name"]) if rows.get(name) == rows["s3"]]
    assert len(copies) == 5
    assert len({tree["parent"][node] for node in copies}) == 1
    assert all(tree["length"][node] == 0 for node in copies)


def test_ambiguity_codes_count_as_gaps_and_rna_as_dna(inquest):
    rows = evolve(10, 200)
    gaps = write(rows | {"s1": "-----" + rows["s1"][5:]}, "gaps.fasta")
    rows["s1"] = "BDVN?" + rows["s1"][5:]
    codes = write({name: row.replace("T", "U").lower() for name, row in rows.items()})
    assert refined(inquest, codes) == refined(inquest, gaps)


def test_roots_and_clusters_are_found_as_without_it(inquest):
    tree, found = refined(inquest, write(evolve(20, 200)), "--outgroup", "s7")
    assert tree["parent"][tree["name"].index("s7")] == 0
    middle, same = refined(inquest, "a.fasta", "--midpoint")
    assert middle["parent"].count(0) == 2 and same == found
    clusters = ["tree", "a.fasta", "-o", "a.nwk", "--clusters", 20]
    assert inquest(*clusters, "--ml").stdout == inquest(*clusters).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["matrix.csv"], "read as a matrix. Do without likelihood"),
        (["ragged.fasta"], "align them"),
        (["--simulate", "old.nwk"], "a black box gives only distances"),
        (["a.fasta", "--add-to", "old.nwk"], "build the tree afresh"),
        (["a.fasta", "--exact"], "not both"),
        (["one.fasta"], "two sequences or more"),
    ],
)
def test_refusals_give_the_remedy(inquest, arguments, words):
    write(evolve(5, 100))
    write(evolve(1, 100), "one.fasta")
    write({name: row[int(name[1]) :] for name, row in evolve(5, 100).items()}, "ragged.fasta")
    Path("matrix.csv").write_text(",a,b,c\na,0,1,2\nb,1,0,2\nc,2,2,0\n")
    Path("old.nwk").write_text("(s0:1,s1:1,s2:1);")
    done = inquest("tree", *arguments, "--ml", status=2)
    assert words in done.stderr and not done.stdout


def test_python_gives_what_the_command_does(library, inquest):
    done = inquest("tree", write(evolve(20, 200)), "--ml", "--support", "--report", "report.json")
    tree = library.tree_from_file("a.fasta", ml=True, support=True)
    assert tree.newick.strip() == done.stdout.strip()
    assert vars(tree.likelihood) == json.loads(Path("report.json").read_text())["likelihood"]
    assert library.tree_from_file("a.fasta").likelihood is None
    Path("matrix.csv").write_text(",a,b,c\na,0,1,2\nb,1,0,2\nc,2,2,0\n")
    with pytest.raises(library.BadInput, match="needs an alignment"):
        library.tree_from_file("matrix.csv", ml=True)
