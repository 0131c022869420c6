"""Finds 10 positive samples among 1,000 with inquest and with the classical designs of pools.

Usage: peers.py [TRIALS [SEED]]

The designs are our own implementations: Dorfman's two stages, three stages, and a square array.
All methods are told how many positives to expect, and each design has the sizes that cost least
for that. Since the designs trust every answer, they are also run with each pool in triplicate.
A result that inquest calls doubtful is scored like any other, and a refusal is not exact.

Needs the Python package of inquest.
"""

import random
import statistics
import sys
from functools import partial

import inquest

SAMPLES, POSITIVES = 1000, 10


class Assay:
    def __init__(self, seed, error):
        self.rng, self.error, self.pools = random.Random(seed), error, 0
        self.positives = set(self.rng.sample(range(SAMPLES), POSITIVES))

    def read(self, pool):
        self.pools += 1
        return self.positives.isdisjoint(pool) == (self.rng.random() < self.error)

    def vote(self, pool, copies):
        return 2 * sum(self.read(pool) for _ in range(copies)) > copies


def split(samples, size):
    return [samples[start : start + size] for start in range(0, len(samples), size)]


def by_stages(assay, _seed, sizes, copies):
    """Each positive pool is split into pools of the next size, down to single samples."""
    pools = [range(SAMPLES)]
    for size in sizes:
        pools = [part for pool in pools for part in split(pool, size) if assay.vote(part, copies)]
    return {sample for (sample,) in pools}


def by_array(assay, _seed, side, copies):
    """Samples in a positive row and column are tried alone, or in either if the other has none."""
    suspects = set()
    for square in split(range(SAMPLES), side * side):
        lines = split(square, side), [square[column::side] for column in range(side)]
        rows, columns = (
            {sample for pool in pools if assay.vote(pool, copies) for sample in pool}
            for pools in lines
        )
        suspects |= rows & columns or rows | columns
    return {sample for sample in sorted(suspects) if assay.vote([sample], copies)}


def by_inquest(assay, seed, **options):
    try:
        found = inquest.conflicts(
            range(SAMPLES),
            assay.read,
            size=1,
            expect=POSITIVES,
            seed=seed,
            journal=False,
            **options,
        )
    except inquest.BudgetSpent as doubt:
        found = doubt.result
    except (inquest.BoxBroke, inquest.Contradiction):
        return None
    return {sample for (sample,) in found.conflicts}


def methods():
    """Each one's name, rounds and function."""
    for name, rounds, design in [
        ("Dorfman, pools of 10", 2, partial(by_stages, sizes=[10, 1])),
        ("arrays of 23 by 23", 2, partial(by_array, side=23)),
        ("three stages, of 25, 5 and 1", 3, partial(by_stages, sizes=[25, 5, 1])),
    ]:
        yield name, rounds, partial(design, copies=1)
        yield "the same in triplicate", rounds, partial(design, copies=3)
    for rounds in (2, 3):
        yield "inquest", rounds, partial(by_inquest, rounds=rounds)
        yield "inquest `--reliable`", rounds, partial(by_inquest, rounds=rounds, reliable=True)


def score(method, seeds, error):
    assays = {seed: Assay(seed, error) for seed in seeds}
    exact = sum(method(assay, seed) == assay.positives for seed, assay in assays.items())
    return f"{exact} exact, {statistics.mean(assay.pools for assay in assays.values()):.0f} pools"


def main(trials="50", seed="1"):
    seeds = range(int(seed), int(seed) + int(trials))
    print("| Method | Rounds | No wrong answers | 2% wrong | 5% wrong |\n|---|--:|--:|--:|--:|")
    for name, rounds, method in methods():
        cells = [
            "" if error and "reliable" in method.keywords else score(method, seeds, error)
            for error in (0, 0.02, 0.05)
        ]
        print(f"| {name} | {rounds} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
