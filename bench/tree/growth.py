"""How time grows with size where a tree has large polytomies, and how good those trees are.

Usage: growth.py PROGRAM [SEQUENCES]

Each shape is run with SEQUENCES and with ten times as many. A time is the least of three runs on
one thread, in CPU seconds. Parsimony is the larger tree's score over the changes that were
simulated; it falls below 1 where a tree groups sequences that share a change by chance.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

RUNS = 3
UNKNOWN = 4  # beside the bases 0 to 3


def descend(dice, size, sites, parent_of, changes_of):
    """Each sequence is an earlier one with some changes. Returns them, and the sum of those."""
    rows, total = np.empty((size, sites), np.uint8), 0
    rows[0] = dice.integers(4, size=sites)
    for row in range(1, size):
        places = dice.choice(sites, changes_of(row), replace=False)
        rows[row] = rows[parent_of(row)]
        rows[row, places] = (rows[row, places] + dice.integers(1, 4, size=len(places))) % 4
        total += len(places)
    return rows, total


def ordinary(dice, size):
    return descend(dice, size, 1000, dice.integers, lambda _: dice.poisson(20))


def star(dice, size):
    return descend(dice, size, 1000, lambda _: 0, lambda _: dice.poisson(8))


def identical(dice, size):
    return descend(dice, size, 1000, lambda _: 0, lambda row: dice.integers(1, 4) * (row % 10 == 0))


def outbreak(dice, size):
    rows, total = descend(dice, size, 5000, dice.integers, lambda _: dice.poisson(0.7))
    for row in rows:
        for start in dice.integers(len(row), size=dice.poisson(1.5)):
            row[start : start + dice.integers(50, 300)] = UNKNOWN
    return rows, total


def one_source(dice, size):
    def parent_of(row):
        return 0 if dice.random() < 0.25 else dice.integers(row)

    return descend(dice, size, 5000, parent_of, lambda _: dice.poisson(1.5))


SHAPES = {
    "ordinary": ordinary,
    "a star": star,
    "90% identical": identical,
    "an outbreak with runs of N": outbreak,
    "an outbreak, a quarter from one source": one_source,
}


def parsimony(tree, rows):
    """Fitch's score. A set of bases has a bit for each."""
    leaves = np.array([1, 2, 4, 8, 15], np.uint8)[rows]
    sets, score = [name and leaves[int(name)] for name in tree["name"]], 0
    while len(sets) > 1:
        parent, below = tree["parent"][len(sets) - 1], sets.pop()
        if sets[parent] is None:
            sets[parent] = below
            continue
        shared = sets[parent] & below
        score += np.count_nonzero(shared == 0)
        sets[parent] = np.where(shared, shared, sets[parent] | below)
    return score


def run(program, path, rows):
    letters = bytes.maketrans(bytes(range(5)), b"ACGTN")
    records = (b">%d\n%s\n" % (i, row.tobytes().translate(letters)) for i, row in enumerate(rows))
    path.write_bytes(b"".join(records))
    command, times = [program, "tree", path, "-j1", "--format", "json"], []
    for _ in range(RUNS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.run(command, capture_output=True, check=True).stdout
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), json.loads(output)


def main(program, sequences=2000):
    sizes = int(sequences), 10 * int(sequences)
    print(f"| Shape | {sizes[0]:,} | {sizes[1]:,} | Growth | Parsimony |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            times = []
            for size in sizes:
                rows, changes = shape(np.random.default_rng(1), size)
                seconds, tree = run(program, Path(folder) / "alignment", rows)
                times.append(seconds)
            print(
                f"| {name} | {times[0]:.2f} | {times[1]:.2f} | {times[1] / times[0]:.1f} "
                f"| {parsimony(tree, rows) / changes:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
