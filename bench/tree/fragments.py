"""Alignments with fragments, beside FastTree -noml, and lengths under gamma rates.

Usage: fragments.py PROGRAM [SEQUENCES]

A fragment keeps one window of the columns. The last row of the first table has eight times as many
sequences, and no peer. The second table tells how often an edge of some support is true.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

from likelihood import SEED, SHAPE, evolve
from simulation import SITES, error, inquest, measure, splits, yule_tree

# The share of the sequences that are cut, and the least and the most columns that they keep.
CUTS = {
    "none": (0, SITES, SITES),
    "half, of 250 columns": (0.5, 250, 250),
    "nine in ten, of 100 to 700": (0.9, 100, 700),
}
BANDS = [(0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 2)]


def cut(path, share, least, most):
    rng, lines = random.Random(SEED), path.read_text().split()
    for line in rng.sample(range(1, len(lines), 2), int(share * len(lines) / 2)):
        width = rng.randint(least, most)
        start = rng.randint(0, SITES - width)
        lines[line] = ("-" * start + lines[line][start : start + width]).ljust(SITES, "-")
    path.write_text("\n".join(lines) + "\n")


def calibration(truth, newick):
    true = splits(truth)
    edges = [(float(label), split in true) for split, label in splits(newick).items() if label]
    bands = ([is_true for s, is_true in edges if low <= s < high] for low, high in BANDS)
    return " | ".join(f"{sum(band):,} of {len(band):,}" for band in bands)


def compare(folder, program, taxa):
    path, supports = folder / "alignment", []
    print("| Sequences | Fragments | RF error, % | CPU seconds | FastTree's error | CPU seconds |")
    print("|--:|---|--:|--:|--:|--:|")
    for size, name in [*((taxa, name) for name in CUTS), (8 * taxa, "half, of 250 columns")]:
        truth = evolve(size, path)
        cut(path, *CUTS[name])
        newick, cost, _ = inquest(folder, program, path, "-j1", "--support")
        supports.append(f"| {size:,} | {name} | {calibration(truth, newick)} |")
        peer = "|"
        if size == taxa:
            tree, theirs = measure(folder, "fasttree", "-nt", "-noml", "-nosupport", path)
            peer = f"{error(truth, tree):.1f} | {theirs.cpu_seconds:.1f}"
        ours = f"{error(truth, newick):.1f} | {cost.cpu_seconds:.2f}"
        print(f"| {size:,} | {name} | {ours} | {peer} |", flush=True)
    print("\n| Sequences | Fragments | Below 0.5 | 0.5 to 0.8 | 0.8 to 0.95 | 0.95 or more |")
    print("|--:|---|--:|--:|--:|--:|", *supports, sep="\n")


def compare_lengths(folder, program, taxa):
    path = folder / "alignment"
    truth, true_length = evolve(taxa, path), sum(yule_tree(taxa, random.Random(SEED))[1][1:])
    print("\n| Options | Length over the true one | RF error, % |\n|---|--:|--:|")
    for options in "--model jc", f"--gamma {SHAPE}", f"--gamma {SHAPE} --model k2p":
        newick, _, _ = inquest(folder, program, path, *options.split())
        length = sum(map(float, re.findall(r":([^,)]+)", newick)))
        print(f"| `{options}` | {length / true_length:.2f} | {error(truth, newick):.1f} |")


def main(program, sequences=1000):
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), program, int(sequences))
        compare_lengths(Path(folder), program, int(sequences))


if __name__ == "__main__":
    main(*sys.argv[1:])
