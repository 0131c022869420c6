"""Trees and clusters of simulated cgMLST profiles, beside FastTree -noml on 5,000 sequences.

Usage: profiles.py PROGRAM [PROFILES [SEQUENCES]]

Every mutation makes a new allele, and one call in a hundred is missing. In a species, two profiles
differ at most loci; in a clone, at about 150. SEQUENCES may be 0, to leave FastTree out.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import numpy as np
from simulation import DEPTH, descend, error, evolve, measure, shuffle_into, yule_tree

LOCI = 3000
MISSING = 0.01
MUTATIONS = {"species": 1500, "clone": 75}  # from the root to an average leaf
THRESHOLD = 7
SEED = 1


def evolve_profiles(taxa, mutations, path):
    """Writes the profiles, shuffled, as chewBBACA does. Returns the tree, as Newick."""
    rng, dice = random.Random(SEED), np.random.default_rng(SEED)
    children, lengths = yule_tree(taxa, rng)
    profiles, newest = np.empty((taxa, LOCI), np.uint16), np.ones(LOCI, np.uint16)

    def mutate(profile, node):
        profile = profile.copy()
        hits = dice.integers(LOCI, size=dice.poisson(lengths[node] / DEPTH * mutations))
        newest[hits] += 1
        profile[hits] = newest[hits]
        if not children[node]:
            profile[dice.integers(LOCI, size=dice.poisson(MISSING * LOCI))] = 0
        return profile

    newick = descend(children, newest.copy(), mutate, shuffle_into(profiles, rng))
    cells = np.array([f"\t{allele or 'LNF'}" for allele in range(newest.max() + 1)], "S8")
    with open(path, "wb") as file:
        file.write(b"FILE%s\n" % b"".join(b"\tlocus%d" % locus for locus in range(LOCI)))
        for row, profile in enumerate(profiles):
            file.write(b"t%d%s\n" % (row, cells[profile].tobytes().translate(None, b"\0")))
    return newick


def show(job, cost, wrong, compared=""):
    print(
        f"| {job} | {cost.cpu_seconds:.1f} | {cost.megabytes:,.0f} | {wrong:.1f} | {compared} |",
        flush=True,
    )


def main(program, profiles=100_000, sequences=5000):
    profiles, sequences = int(profiles), int(sequences)
    print("| Job | CPU seconds | MB | RF error, % | Pairs compared for the clusters |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path, report = folder / "input", folder / "report"
        clustering = ["--clusters", THRESHOLD, "--cluster-table", folder / "table"]
        for population, mutations in MUTATIONS.items():
            truth = evolve_profiles(profiles, mutations, path)
            job = f"inquest, {profiles:,} profiles of a {population}"
            if population == "species":
                newick, cost = measure(folder, program, "tree", path)
                show(job, cost, error(truth, newick))
            newick, cost = measure(folder, program, "tree", path, *clustering, "--report", report)
            compared = json.loads(report.read_text())["clusters"]["compared"]
            show(f"{job}, `--clusters {THRESHOLD}`", cost, error(truth, newick), f"{compared:,}")
        if sequences:
            truth = evolve(sequences, SEED, path)[1]
            newick, cost = measure(folder, "fasttree", "-nt", "-noml", "-nosupport", path)
            show(f"FastTree -noml, {sequences:,} sequences", cost, error(truth, newick))


if __name__ == "__main__":
    main(*sys.argv[1:])
