"""Trees from data with large gaps, in which some distances rest on few sites."""

import gzip
import json
import random
from pathlib import Path

import dendropy
import numpy as np
import pytest

SITES = 1000


def evolve(taxa, rng, states="ACGT"):
    """Sequences that split at random, and the set of leaves below each edge."""
    rows, clades = [rng.choices(states, k=SITES)], []
    while len(rows) < taxa:
        parent, child = rng.randrange(len(rows)), len(rows)
        rows.append(rows[parent].copy())
        for clade in clades:
            if parent in clade:
                clade.add(child)
        for leaf in parent, child:
            clades.append({leaf})
            for site in rng.sample(range(SITES), 1 + int(rng.expovariate(1 / 25))):
                rows[leaf][site] = rng.choice(states)
    return rows, {split(clade, taxa) for clade in clades}


def split(clade, taxa):
    return frozenset(set(range(taxa)) - clade if 0 in clade else clade)


def keep_window(row, width, rng):
    start = rng.randrange(SITES - width + 1)
    row[:] = ["-"] * start + row[start : start + width] + ["-"] * (SITES - width - start)


def fasta(rows):
    return "".join(f">{name}\n{''.join(row)}\n" for name, row in enumerate(rows))


def learn(inquest, text, truth, *options):
    """Each inner edge's support, and whether it is true."""
    done = inquest("tree", "-", "--support", "--format", "json", *options, input=text)
    tree = json.loads(done.stdout)
    below = [{int(name)} if name else set() for name in tree["name"]]
    for node in range(len(below) - 1, 0, -1):
        below[tree["parent"][node]] |= below[node]
    return [
        (support or 0, split(clade, len(below[0])) in truth)
        for support, clade in zip(tree["support"][1:], below[1:], strict=True)
        if len(clade) > 1
    ]


def share_true(edges, least_support=0):
    chosen = [is_true for support, is_true in edges if support >= least_support]
    assert len(chosen) > len(edges) / 8
    return sum(chosen) / len(chosen)


@pytest.mark.parametrize(("fragments", "width"), [(150, 200), (300, 500)])
def test_fragments_find_their_places_and_support_is_honest(inquest, fragments, width):
    """One misplaced fragment makes several edges false, so support is judged over several trees."""
    pooled = []
    for rng in map(random.Random, range(6)):
        rows, truth = evolve(300, rng)
        for row in rng.sample(rows, fragments):
            keep_window(row, width, rng)
        edges = learn(inquest, fasta(rows), truth)
        assert share_true(edges) > 0.65
        pooled += edges
    assert share_true(pooled, 0.95) > 0.93


def count_changes(tree, sets):
    """Fitch's parsimony score."""
    below, changes = [sets.get(name) for name in tree["name"]], 0
    for node in range(len(below) - 1, 0, -1):
        parent = tree["parent"][node]
        if below[parent] is None:
            below[parent] = below[node]
            continue
        shared = below[parent] & below[node]
        changes += np.count_nonzero(shared == 0)
        below[parent] = np.where(shared, shared, below[parent] | below[node])
    return changes


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_published_supermatrix_is_as_short_as_fasttrees(inquest, data, seed):
    path = data / "trees" / "aln" / "supermatrix404.fa.gz"
    bits = bytes({65: 1, 67: 2, 71: 4, 84: 8}.get(code, 15) for code in range(256))
    records = (record.split() for record in gzip.decompress(path.read_bytes()).split(b">")[1:])
    sets = {
        name.decode(): np.frombuffer(b"".join(lines).upper().translate(bits), np.uint8)
        for name, *lines in records
    }
    tree = json.loads(inquest("tree", path, "--seed", seed, "--format", "json").stdout)
    assert count_changes(tree, sets) < 29_253


def test_fragments_that_are_not_aligned(inquest):
    rng = random.Random(5)
    rows, truth = evolve(200, rng)
    for row in rng.sample(rows, 100):
        keep_window(row, 200, rng)
    edges = learn(inquest, fasta(rows).replace("-", ""), truth)
    assert share_true(edges) > 0.65 and share_true(edges, 0.95) > 0.9


def test_profiles_that_lack_most_loci(inquest):
    rng = random.Random(1)
    rows, truth = evolve(200, rng, "123456789")
    for row in rng.sample(rows, 100):
        row[:] = [allele if rng.random() < 0.15 else "LNF" for allele in row]
    table = [["FILE", *(f"locus{i}" for i in range(SITES))]]
    table += [[str(name), *row] for name, row in enumerate(rows)]
    edges = learn(inquest, "".join("\t".join(row) + "\n" for row in table), truth)
    assert share_true(edges) > 0.6 and share_true(edges, 0.95) > 0.9


def test_fragments_join_a_given_tree(inquest):
    rng = random.Random(2)
    rows, truth = evolve(300, rng)
    for row in rows[::2]:
        keep_window(row, 200, rng)
    inquest("tree", "-", "-o", "old.nwk", input=fasta(rows[:60]))
    assert share_true(learn(inquest, fasta(rows), truth, "--add-to", "old.nwk")) > 0.65


def test_sequences_that_overlap_nothing_are_named(inquest):
    rows, _ = evolve(20, random.Random(3))
    for row in rows:
        row += "-" * 50
    rows += [["-"] * SITES + ["A"] * 50, ["-"] * (SITES + 50)]
    inquest("tree", "-", "--support", "--report", "report.json", input=fasta(rows))
    assert sorted(json.loads(Path("report.json").read_text())["guessed_items"]) == ["20", "21"]


@pytest.mark.parametrize("seed", range(3))
def test_short_fragments_leave_the_lengths_among_full_sequences(inquest, seed):
    rows, _ = evolve(30, random.Random(4))
    whole = inquest("tree", "-", input=fasta(rows)).stdout
    pieces = [row[:20] + ["-"] * (SITES - 20) for row in rows]
    tree = dendropy.Tree.get(
        data=inquest("tree", "-", "--seed", str(seed), input=fasta(rows + pieces)).stdout,
        schema="newick",
    )
    tree.retain_taxa_with_labels(map(str, range(30)))
    expected = dendropy.Tree.get(data=whole, schema="newick").length()
    assert tree.length() == pytest.approx(expected, rel=0.02)
