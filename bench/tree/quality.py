"""What a budget costs in accuracy, what support values mean, and how real alignments fare.

Usage: quality.py PROGRAM [FOLDER]

FOLDER holds real DNA alignments NAME.fa.gz, each with a published tree NAME.ref.nwk.
"""

import gzip
import re
import sys
import tempfile
from pathlib import Path

from simulation import error, evolve, inquest, measure, splits

TAXA = 2000
BUDGETS = (40, 30, 25, 20, 15)  # questions a leaf
SUPPORT_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.01))


def show_errors(folder, program, name, alignment, truth):
    taxa = alignment.read_text().count(">")
    limits = [[], *(["--budget", budget * taxa] for budget in BUDGETS)]
    trees = [measure(folder, "fasttree", "-nt", "-noml", "-nosupport", alignment)[0]]
    trees += [inquest(folder, program, alignment, *limit)[0] for limit in limits]
    errors = " | ".join(f"{error(truth, tree):.1f}" for tree in trees)
    print(f"| {name} | {taxa:,} | {errors} |", flush=True)


def show_support(folder, program, alignment, truth):
    true = splits(truth)
    found = splits(inquest(folder, program, alignment, "--support")[0])
    print("\n| Support | Edges | True, % |\n|---|--:|--:|")
    for low, high in SUPPORT_BANDS:
        band = [s in true for s, label in found.items() if label and low <= float(label) < high]
        print(f"| {low} to {min(high, 1)} | {len(band)} | {100 * sum(band) / len(band):.0f} |")


def main(program, real=None):
    budgets = " | ".join(f"{budget} a leaf" for budget in BUDGETS)
    print(f"| Alignment | Taxa | FastTree -noml | inquest | {budgets} |")
    print("|---" + "|--:" * (3 + len(BUDGETS)) + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        alignment = folder / "alignment"
        for published in sorted(Path(real).glob("*.ref.nwk")) if real else ():
            gene = published.name.removesuffix(".ref.nwk")
            text = gzip.decompress(published.with_name(f"{gene}.fa.gz").read_bytes()).decode()
            alignment.write_text(re.sub(r">\s+", ">", text))  # FastTree needs that
            show_errors(folder, program, gene, alignment, published.read_text())
        _, truth = evolve(TAXA, 1, alignment)
        show_errors(folder, program, "simulated", alignment, truth)
        show_support(folder, program, alignment, truth)


if __name__ == "__main__":
    main(*sys.argv[1:])
