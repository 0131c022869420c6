"""Time, memory, questions and error on simulated alignments, beside three other programs.

Usage: peers.py PROGRAM [TAXA...]

The others run up to 5,000 taxa. FastTree reads the alignment, as inquest does. Clearcut (relaxed
neighbor joining) and QuickTree (neighbor joining) are handed the Jukes-Cantor matrix for free.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from simulation import SITES, error, evolve, inquest, measure

MOST_FOR_PEERS = 5000
SEED = 1


def write_matrix(sequences, path):
    indicators = np.hstack([sequences == base for base in range(4)]).astype(np.float32)
    likeness = (4 * np.arange(SITES + 1) / SITES - 1) / 3
    texts = np.array([f"{abs(d):.5f}" for d in 0.75 * np.log(likeness.clip(0.02))], object)
    with open(path, "w") as file:
        print(len(sequences), file=file)
        for row, matches in enumerate((indicators @ indicators.T).astype(int)):
            print(f"t{row}".ljust(10), " ".join(texts[matches]), file=file)


def compare(folder, program, taxa):
    alignment, matrix = folder / "alignment", folder / "matrix"
    sequences, truth = evolve(taxa, SEED, alignment)

    def show(name, newick, cost, questions=None):
        asked = f"{questions / taxa:,.1f}" if questions else ""
        print(
            f"| {taxa:,} | {name} | {cost.seconds:.2f} | {cost.cpu_seconds:.2f} "
            f"| {cost.megabytes:,.0f} | {asked} | {error(truth, newick):.1f} |",
            flush=True,
        )

    show("inquest", *inquest(folder, program, alignment))
    if taxa > MOST_FOR_PEERS:
        return
    show("FastTree -noml", *measure(folder, "fasttree", "-nt", "-noml", "-nosupport", alignment))
    write_matrix(sequences, matrix)
    pairs = taxa * (taxa - 1) // 2
    show("Clearcut", *measure(folder, "clearcut", f"--in={matrix}", "--stdout", "--seed=1"), pairs)
    show("QuickTree", *measure(folder, "quicktree", "-in", "m", matrix), pairs)


def main(program, *sizes):
    print("| Taxa | Program | Seconds | CPU seconds | MB | Questions a leaf | RF error, % |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for taxa in map(int, sizes or (5000, 100_000)):
            compare(Path(folder), program, taxa)


if __name__ == "__main__":
    main(*sys.argv[1:])
