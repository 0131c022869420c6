"""The default learner, on sequences and real data."""

import json
import random
from collections import defaultdict
from pathlib import Path

import dendropy
import pytest


def relatives(count, sites, rng):
    """Each sequence is an earlier one with a few changes."""
    sequences = [rng.choices("ACGT", k=sites)]
    while len(sequences) < count:
        sequences.append(rng.choice(sequences).copy())
        for site in rng.sample(range(sites), 6):
            sequences[-1][site] = rng.choice("ACGT".replace(sequences[-1][site], ""))
    return ["".join(sequence) for sequence in sequences]


def write_fasta(sequences):
    Path("in.fa").write_text("".join(f">{i}\n{text}\n" for i, text in enumerate(sequences)))
    return "in.fa"


def places(inquest, *arguments):
    """For each sequence, the highest node at length 0 from it."""
    tree = json.loads(inquest("tree", *arguments, "--format", "json").stdout)
    top = []
    for node, (parent, length) in enumerate(zip(tree["parent"], tree["length"], strict=True)):
        top.append(top[parent] if parent >= 0 and length == 0 else node)
    return {int(name): top[node] for node, name in enumerate(tree["name"]) if name}


@pytest.mark.parametrize("kinds", [1, 2, 150])
def test_thousands_of_copies_lie_together_and_cost_little(inquest, kinds):
    rng = random.Random(kinds)
    sequences = rng.choices(relatives(kinds, 200, rng), k=4000)
    found = defaultdict(set)
    for item, place in places(inquest, write_fasta(sequences), "--report", "report.json").items():
        found[sequences[item]].add(place)
    assert all(len(spots) == 1 for spots in found.values())
    assert len(set.union(*found.values())) == len(found)
    assert json.loads(Path("report.json").read_text())["questions"] < 8 * len(sequences)


def test_copies_of_old_sequences_join_them(inquest):
    sequences = relatives(80, 300, random.Random(1))
    inquest("tree", write_fasta(sequences), "-o", "old.nwk")
    found = places(inquest, write_fasta(sequences * 3), "--add-to", "old.nwk")
    assert all(found[item] == found[item % 80] for item in found)


@pytest.mark.parametrize("seed", range(8))
def test_copies_lie_together_although_some_distances_are_missing(inquest, seed):
    rng = random.Random(seed)
    sequences = rng.choices(relatives(12, 200, rng), k=80)

    def entry(a, b):
        return "NA" if rng.random() < 0.05 else str(sum(map(str.__ne__, a, b)))

    rows = [[str(i), *(entry(a, b) for b in sequences[:i])] for i, a in enumerate(sequences)]
    Path("matrix").write_text("80\n" + "".join("\t".join(row) + "\n" for row in rows))
    found = places(inquest, "matrix")
    assert len(set(found.values())) == len(set(sequences))
    assert all(found[item] == found[sequences.index(sequences[item])] for item in found)


@pytest.mark.parametrize("seed", range(6))
def test_a_fragment_does_not_make_two_sequences_one(inquest, seed):
    sequences = ["ACGTACGTACGTAAAA", "ACGTACGTACGTCCCC", "ACGTACGTACGT----", "TCGAACGTACGTAAAC"]
    found = places(inquest, write_fasta(sequences), "--seed", seed)
    assert found[0] != found[1]


@pytest.mark.parametrize("seed", range(4))
def test_similarities_are_noticed_even_without_a_diagonal(inquest, seed):
    sequences = relatives(25, 150, random.Random(seed))

    def write_triangle(entry):
        rows = [
            [f"t{i}", *(str(entry(sum(map(str.__eq__, a, b)) / 1.5)) for b in sequences[:i])]
            for i, a in enumerate(sequences)
        ]
        Path("matrix").write_text("25\n" + "".join("\t".join(row) + "\n" for row in rows))
        return "matrix"

    inquest("tree", write_triangle(lambda identity: 100 - identity))
    assert "--similarity" in inquest("tree", write_triangle(float), status=2).stderr
    inquest("tree", "matrix", "--similarity", 100)


def balanced_length(newick, matrix):
    """Pauplin's formula, which minimum evolution minimises. For a binary tree."""
    tree = dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True)
    tree.deroot()
    edges = tree.phylogenetic_distance_matrix().path_edge_count
    taxon = {t.label: t for t in tree.taxon_namespace}
    rows = [line.split() for line in matrix.read_text().splitlines()[1:]]
    return sum(
        float(distance) * 2.0 ** (1 - edges(taxon[row[0]], taxon[other[0]]))
        for row in rows
        for other, distance in zip(rows, row[1:], strict=False)
    )


def test_the_tree_is_about_as_short_as_that_of_full_minimum_evolution(inquest, data):
    matrix = data / "trees" / "dist" / "mp100.phy"
    best, joined = (
        balanced_length(matrix.with_suffix(f".{method}.nwk").read_text(), matrix)
        for method in ("bme.nni", "nj")
    )
    assert balanced_length(inquest("tree", matrix).stdout, matrix) < min(joined, 1.005 * best)
