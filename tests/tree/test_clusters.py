"""Clusters, against single linkage on all pairs."""

import csv
import itertools
import json
import math
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest


def write(name, text):
    Path(name).write_text(text)
    return name


def brute_force(is_link):
    """The clusters of a square array of truth values."""
    groups, left = set(), set(range(len(is_link)))
    while left:
        group = [left.pop()]
        for item in group:
            found = left.intersection(np.flatnonzero(is_link[item]).tolist())
            left -= found
            group += found
        groups.add(frozenset(f"s{item}" for item in group))
    return groups


def evolve(items, sites, states, seed, missing=0.0):
    """States from 1, and 0 for none. Each item descends from an earlier one, near or far."""
    dice = np.random.default_rng(seed)
    rows = np.ones((items, sites), int)
    for item in range(1, items):
        rows[item] = rows[dice.integers(item)]
        changed = dice.integers(sites, size=dice.choice([0, 1, 2, 4, 8, 16, 40]))
        rows[item, changed] = dice.integers(1, states + 1, size=len(changed))
    shares = missing * dice.choice([0, 1, 1, 1, 1, 1, 5], size=(items, 1))
    return dice.permutation(np.where(dice.random(rows.shape) < shares, 0, rows))


def count(rows, weigh=lambda gap: gap != 0):
    """Each pair's differences, and the sites that it shares."""
    shared = [(row > 0) & (rows > 0) for row in rows]
    different = [(weigh(row - rows) * both).sum(1) for row, both in zip(rows, shared, strict=True)]
    return np.array(different), np.array([both.sum(1) for both in shared])


def as_profiles(rows):
    lines = [["FILE", *(f"l{site}" for site in range(rows.shape[1]))]]
    lines += [[f"s{i}", *(str(x or "LNF") for x in row)] for i, row in enumerate(rows)]
    return "".join("\t".join(line) + "\n" for line in lines)


def as_fasta(rows, letters):
    return "".join(f">s{i}\n{''.join(letters[x] for x in row)}\n" for i, row in enumerate(rows))


def as_vcf(rows):
    names = (f"s{item}" for item in range(len(rows)))
    lines = [["#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", *names]]
    calls = ["./.", "0/0", "0/1", "1/1"]
    lines += [["c\t1\t.\tA\tG\t.\t.\t.\tGT", *(calls[x] for x in site)] for site in rows.T]
    return "".join("\t".join(line) + "\n" for line in lines)


def clusters(inquest, text, threshold, *options):
    inquest("tree", write("in", text), "--clusters", threshold, "--report", "r.json", *options)
    report = json.loads(Path("r.json").read_text())["clusters"]
    assert report["exact"]
    return set(map(frozenset, report["groups"])), report


KINDS = {
    "profiles": (600, as_profiles),
    "dna": (4, lambda rows: as_fasta(rows, "NACGT")),
    "protein": (5, lambda rows: as_fasta(rows, "-LIVEF")),
    "characters": (3, lambda rows: as_fasta(rows, "?012")),
    "vcf": (3, as_vcf),
}


@pytest.mark.parametrize("missing", [0, 0.02, 0.19])
@pytest.mark.parametrize("kind", KINDS)
def test_counts_are_exact(inquest, kind, missing):
    states, spell = KINDS[kind]
    rows = evolve(250, 200, states, seed=1, missing=missing)
    different, shared = count(rows, lambda gap: abs(gap) / 2) if kind == "vcf" else count(rows)
    options = (
        ["--aligned"] if kind in ("dna", "protein") else []
    )  # runs of one letter match anywhere
    for threshold in (0, 1, 3, 10, 26):
        expected = brute_force((different <= threshold) & (shared > 0))
        assert clusters(inquest, spell(rows), threshold, *options)[0] == expected


def test_few_pairs_are_compared_whatever_the_threads(inquest):
    text = as_profiles(evolve(1500, 300, 600, seed=2, missing=0.01))
    one, many = (clusters(inquest, text, 5, "-j", jobs)[1] for jobs in (1, 3))
    assert one == many
    assert one["compared"] < 0.03 * 1500**2 / 2


@pytest.mark.parametrize("threshold", [0.012, 0.04, 0.14])
def test_an_alignment_below_1_goes_by_its_model(inquest, threshold):
    rows = evolve(250, 200, 4, seed=3, missing=0.03)
    different, shared = count(rows)
    expected = brute_force(-0.75 * np.log(1 - different / shared / 0.75) <= threshold)
    assert clusters(inquest, as_fasta(rows, "NACGT"), threshold, "--aligned")[0] == expected


def test_codes_for_two_bases_are_no_differences_and_half_a_distance(inquest):
    rows = ["A" * 10 + "C" * 90, "R" * 10 + "C" * 90, "R" * 10 + "N" * 90, "T" * 100]
    text = "".join(f">s{i}\n{row}\n" for i, row in enumerate(rows))
    for threshold, group in (0, "s0 s1"), (1, "s0 s1"), (0.04, "s1 s2"), (0.06, "s0 s1 s2"):
        assert frozenset(group.split()) in clusters(inquest, text, threshold, "--aligned")[0]


def test_a_count_is_refused_where_nothing_is_counted(inquest):
    gene = "".join(random.Random(1).choices("ACGT", k=400))
    write("genes.fa", "".join(f">s{i}\n{gene[i:]}\n" for i in range(3)))
    genomes = [write(f"s{i}.fna", f">contig\n{gene[i:]}\n") for i in range(3)]
    for files in ["genes.fa"], genomes:
        assert "per site" in inquest("tree", *files, "--clusters", 5, status=2).stderr
        assert "1 cluster and 0 lone" in inquest("tree", *files, "--clusters", 0.01).stderr


def test_a_simulated_tree_gives_clusters(inquest):
    write("known.nwk", "((a:1,b:1):5,(c:1,d:3):5,e:9);")
    done = inquest("tree", "--simulate", "known.nwk", "--clusters", 2, "-o", "tree.nwk")
    assert done.stdout.endswith("size\na\t1\t2\nb\t1\t2\nc\t2\t1\nd\t3\t1\ne\t4\t1\n")


def test_samples_without_a_variable_site_are_one_cluster(inquest):
    assert clusters(inquest, as_vcf(np.full((3, 5), 3)), 0)[0] == {frozenset({"s0", "s1", "s2"})}


def test_mild_changes_of_amino_acids_are_linked(inquest):
    text = f">s0\n{'I' * 10}{'L' * 90}\n>s1\n{'V' * 10}{'L' * 90}\n>s2\n{'W' * 30}{'L' * 70}\n"
    assert frozenset({"s0", "s1"}) in clusters(inquest, text, 0.03)[0]


def test_matrices_and_pairs_need_no_triangle_inequality(inquest):
    dice = np.random.default_rng(4)
    noise = np.triu(dice.integers(1, 400, size=(120, 120)), 1)
    noise += noise.T
    rows = [f"s{i}," + ",".join(map(str, row)) + "\n" for i, row in enumerate(noise)]
    pairs = [f"s{a},s{b},{noise[a, b]}\n" for a, b in itertools.combinations(range(120), 2)]
    for lines in rows, pairs:
        assert clusters(inquest, "".join(lines), 3, "--distances")[0] == brute_force(noise <= 3)


def test_the_threshold_itself_links_despite_rounding(inquest):
    text = "s0,s1,99.8\ns0,s2,90\ns1,s2,90\n"
    assert frozenset({"s0", "s1"}) in clusters(inquest, text, 0.2, "--similarity", 100)[0]


def ask(library, distances, threshold, change=lambda distance: distance, **options):
    names = {f"s{item}": item for item in range(len(distances))}

    def measure(a, b):
        return change(float(distances[names[a], names[b]])) if a != b else 0

    tree = library.tree(names, measure, clusters=threshold, journal=False, **options)
    return set(map(frozenset, tree.clusters.groups)), tree


@pytest.mark.parametrize("ceiling", [None, 1000, math.inf])
def test_a_black_box_is_spared_most_pairs(library, ceiling):
    distances = count(evolve(400, 2000, 50, seed=5))[0]
    change = (lambda d: d if d < 90 else ceiling) if ceiling else lambda d: d
    found, tree = ask(library, distances, 4, change, reliable=True)
    assert found == brute_force(distances <= 4)
    assert not tree.clusters.exact
    assert "times a path through other items" in tree.summary
    assert tree.cost.questions < 0.6 * 400**2 / 2


def test_breaches_of_the_triangle_inequality_widen_the_search(library):
    distances = count(evolve(150, 2000, 50, seed=6))[0] ** 2
    found, tree = ask(library, distances, 20, reliable=True)
    assert found == brute_force(distances <= 20)
    assert tree.clusters.detour_factor > 1.5


def test_wrong_answers_are_outvoted(library):
    distances, rng = count(evolve(80, 2000, 50, seed=7))[0], random.Random(7)
    found, _ = ask(
        library, distances, 4, lambda d: d + rng.randint(1, 50) if rng.random() < 0.02 else d
    )
    assert found == brute_force(distances <= 4)


def test_noise_is_no_error(library):
    distances, rng = count(evolve(60, 2000, 50, seed=8))[0], random.Random(8)
    found, _ = ask(library, distances, 4.5, lambda d: d * rng.uniform(0.95, 1.05))
    assert found == brute_force(distances <= 4)


def test_a_spent_budget_gives_no_clusters(library):
    with pytest.raises(library.BudgetSpent) as spent:
        ask(library, count(evolve(60, 2000, 50, seed=8))[0], 4, budget=900)
    assert spent.value.result.clusters is None


PROFILES = "FILE\tx\ty\tz\n=a\t1\t1\t1\nb\t5\t5\t5\nc\t5\tLNF\t6\n"


def test_the_table(library, inquest):
    done = inquest("tree", write("in", PROFILES), "--clusters", 1)
    table = 'item\tcluster\tsize\nb\t1\t2\nc\t1\t2\n"\'=a"\t2\t1\n'
    assert done.stdout.split(";\n")[1] == table
    assert "over a tenth is missing in c\n" in done.stderr
    assert (
        "1 cluster and 1 lone item, by single linkage within 1 allele difference\n" in done.stderr
    )
    assert inquest("tree", "in", "--clusters", 1, "-o", "tree.nwk").stdout == table
    assert inquest("tree", "in", "--clusters", 1, "--cluster-table", "t.csv").stdout.endswith(";\n")
    assert list(csv.reader(Path("t.csv").read_text().splitlines()))[1] == ["b", "1", "2"]
    assert (
        "overwrite"
        in inquest("tree", "in", "--clusters", 1, "--cluster-table", "in", status=2).stderr
    )
    with pytest.warns(UserWarning, match="missing in c"):
        found = library.tree_from_file("in", clusters=1).clusters
    assert (found.groups, found.incomplete, found.table) == ([("b", "c"), ("=a",)], ["c"], table)


def test_python_follows_progress_and_draws_the_clusters(library, program):
    write("in", as_profiles(evolve(600, 200, 600, seed=9)))
    shares = []
    tree = library.tree_from_file("in", clusters=2, progress=shares.append)
    known = [share for share in shares if share is not None]
    assert min(known) >= 0 and 0.5 < max(known) <= 1
    assert json.dumps(tree.clusters.groups[0], separators=(",", ":")) in tree.to_html().replace(
        " ", ""
    )
    with pytest.raises(ZeroDivisionError):
        library.tree_from_file("in", progress=lambda _: 1 / 0)


def test_the_example_finds_its_outbreaks_in_each_kind_of_file(program, root):
    subprocess.run([root / "examples/outbreak/demo.sh", program, "."], check=True)
    for kind in "alleles", "variants", "genomes":
        rows = list(csv.reader(Path(f"by-{kind}.csv").read_text().splitlines()))[1:]
        found = {(name.partition("_")[0], size) for name, _, size in rows}
        assert found == {("cheese", "9"), ("salmon", "5"), ("sporadic", "1")}
