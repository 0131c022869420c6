"""Genomes: the speed of sketching, a large tree, and the error of distances, beside mash.

Usage: genomes.py PROGRAM [SCALE]

SCALE, 1 by default, multiplies the numbers of genomes.
"""

import gzip
import random
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from simulation import error, measure, yule_tree

LETTERS = np.frombuffer(b"ACGT", np.uint8)
DIVERSITY = 0.1  # of the depth in simulation.py: 0.05 substitutions a site from root to leaf
SEED = 1


def mutate(genome, distance, dice):
    """A copy at this Jukes-Cantor distance."""
    copy = genome.copy()
    hits = dice.integers(4 * len(genome), size=dice.poisson(4 / 3 * distance * len(genome)))
    copy[hits // 4] = hits % 4
    return copy


def write(genome, path, width=80):
    rows = LETTERS[genome[: len(genome) // width * width]].reshape(-1, width)
    lines = np.hstack([rows, np.full((len(rows), 1), ord("\n"), np.uint8)])
    path.write_bytes(b">contig\n" + lines.tobytes())
    return path


def evolve(count, size, folder, least_kept=1):
    """Writes genomes along a random tree, each cut to a random share of at least `least_kept`.
    Returns the file that lists them, and the tree."""
    dice = np.random.default_rng(SEED)
    children, lengths = yule_tree(count, random.Random(SEED))
    folder.mkdir()

    def descend(node, above):
        genome = mutate(above, DIVERSITY * lengths[node], dice)
        if children[node]:
            return "({},{})".format(*(descend(child, genome) for child in children[node]))
        parts = genome.reshape(50, -1)
        kept = np.sort(dice.permutation(50)[: round(50 * dice.uniform(least_kept, 1))])
        return write(parts[kept].ravel(), folder / f"t{node}.fna").stem

    truth = descend(0, dice.integers(4, size=size, dtype=np.uint8)) + ";"
    (folder / "list").write_text("".join(f"{path}\n" for path in sorted(folder.glob("*.fna"))))
    return folder / "list", truth


def row(job, program, cost, wrong=None):
    share = "" if wrong is None else f"{wrong:.1f}"
    print(f"| {job} | {program} | {cost.cpu_seconds:.2f} | {cost.megabytes:,.0f} | {share} |")


def sketching(folder, program, count):
    plain, _ = evolve(count, 5_000_000, folder / "large")
    packed = folder / "packed"
    for path in plain.read_text().split():
        Path(path + ".gz").write_bytes(gzip.compress(Path(path).read_bytes(), 4))
    packed.write_text(plain.read_text().replace("\n", ".gz\n"))
    for form, files in ("plain", plain), ("gzip", packed):
        job = f"{count} genomes of 5 Mb, {form}"
        row(job, "inquest", measure(folder, program, "tree", "--genomes", files)[1])
        row(job, "mash sketch", measure(folder, "mash", "sketch", "-o", files, "-l", files)[1])


def tree(folder, program, count, *, with_mash, least_kept=1):
    files, truth = evolve(count, 30_000, folder / f"{count}-{least_kept}", least_kept)
    job = f"{count:,} genomes of 30 kb" + (", 50 to 100% complete" if least_kept < 1 else "")
    newick, cost = measure(folder, program, "tree", "--genomes", files)
    row(job, "inquest", cost, error(truth, newick))
    if not with_mash:
        return
    lower = "mash triangle -l $0 | sed 's|^/.*/||; s/[.]fna//' > $0.phy; quicktree -in m $0.phy"
    newick, cost = measure(folder, "sh", "-c", lower, files)
    row(job, "mash triangle, QuickTree", cost, error(truth, newick))


def distances(folder, program, size):
    """Five pairs at each distance. An unmeasured pair is refused, or at mash's 1."""
    dice = np.random.default_rng(SEED)
    for truth in 0.0001, 0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5:
        ours, theirs = [], []
        for _ in range(5):
            genome = dice.integers(4, size=size, dtype=np.uint8)
            pair = write(genome, folder / "a"), write(mutate(genome, truth, dice), folder / "b")
            newick, _ = measure(folder, "sh", "-c", '"$0" tree "$@" || :', program, *pair)
            ours.append(sum(map(float, re.findall(r":([^,)]+)", newick))) if newick else 1)
            theirs.append(float(measure(folder, "mash", "dist", *pair)[0].split()[2]))
        print(f"| {size:,} | {truth} | {spread(ours)} | {spread(theirs)} |")


def spread(estimates):
    measured = [estimate for estimate in estimates if estimate < 1]
    span = [f"{min(measured):.3g} to {max(measured):.3g}"] if measured else []
    missing = len(estimates) - len(measured)
    return ", ".join(span + [f"{missing} saturated"] * bool(missing))


def main(program, scale=1):
    def scaled(count):
        return max(round(count * float(scale)), 4)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| Job | Program | CPU seconds | MB | RF error, % |\n|---|---|--:|--:|--:|")
        sketching(folder, program, scaled(40))
        tree(folder, program, scaled(500), with_mash=True, least_kept=0.5)
        tree(folder, program, scaled(2000), with_mash=True)
        tree(folder, program, scaled(50_000), with_mash=False)
        print("\n| Bases | True distance | inquest | mash |\n|--:|--:|---|---|")
        for size in 30_000, 1_000_000:
            distances(folder, program, size)


if __name__ == "__main__":
    main(*sys.argv[1:])
