"""Finds planted conflicts among factors with inquest, Hypothesis and a pairwise covering array.

Usage: peers.py [TRIALS [SEED]]

Hypothesis has its default settings, and shrinks a failure to one simplest configuration. It is
credited with the conflict in that, and started again without it. allpairspy only makes covering
arrays, so the code that traces their failures is our own. Where failures hide, both peers believe
a pass only after four runs.

Needs the Python package of inquest, and Debian's python3-hypothesis and python3-allpairspy.
"""

import bisect
import contextlib
import functools
import random
import statistics
import sys

import hypothesis
import inquest
from allpairspy import AllPairs
from hypothesis import strategies

FACTORS, VALUES = 20, 4
MOST_TRACES, CONFIRMATIONS = 50, 2


class Program:
    """Fails on a row of values that holds a conflict, which is a set of (factor, value)."""

    def __init__(self, seed, pairs, hidden):
        self.rng, self.hidden, self.runs = random.Random(seed), hidden, 0
        self.conflicts, self.passed = set(), []
        while len(self.conflicts) < pairs:
            factors = self.rng.sample(range(FACTORS), 2)
            self.conflicts.add(frozenset((f, self.rng.randrange(VALUES)) for f in factors))

    def fails(self, row):
        self.runs += 1
        return bool(held(self.conflicts, row)) and self.rng.random() >= self.hidden

    def for_peer(self):
        @functools.cache
        def fails(row):
            if any(self.fails(row) for _ in range(4 if self.hidden else 1)):
                return True
            self.passed.append(row)
            return False

        return fails


def held(conflicts, row):
    return [conflict for conflict in conflicts if conflict <= set(enumerate(row))]


def by_inquest(program, seed, reliable=False):
    factors = {str(factor): range(VALUES) for factor in range(FACTORS)}
    found = inquest.factor_conflicts(
        factors,
        lambda setting: program.fails(setting.values()),
        seed=seed,
        reliable=reliable,
        journal=False,
    )
    return {frozenset((int(f), value) for f, value in one.items()) for one in found.conflicts}


def by_hypothesis(program, seed):
    fails, rng, found = program.for_peer(), random.Random(seed), set()
    rows = strategies.tuples(*[strategies.sampled_from(range(VALUES))] * FACTORS)
    new_rows = rows.filter(lambda row: not held(found, row))
    settings = hypothesis.settings(database=None)
    with contextlib.suppress(hypothesis.errors.NoSuchExample):
        while True:
            simplest = hypothesis.find(new_rows, fails, settings=settings, random=rng)
            found.update(held(program.conflicts, simplest))
    return found


def trace(fails, row, found, rng):
    """The values that make `row` fail, by bisection towards a row that differs in every factor."""

    def mixed(other, kept):
        return tuple(row[f] if f in kept else other[f] for f in range(FACTORS))

    def other_row(kept):
        for _ in range(100):
            other = [rng.choice([x for x in range(VALUES) if x != value]) for value in row]
            if not held(found, mixed(other, kept)):
                break
        return other

    other, kept, end = other_row([]), [], FACTORS
    while end and not fails(mixed(other, kept)):
        end = bisect.bisect(
            range(1, end), False, key=lambda n: fails(mixed(other, [*kept, *range(n)]))
        )
        kept.append(end)
    # The other row's values may have had a part in the failure, so the result is tried elsewhere.
    is_confirmed = kept and all(fails(mixed(other_row(kept), kept)) for _ in range(CONFIRMATIONS))
    return {frozenset((f, row[f]) for f in kept)} if is_confirmed else set()


def by_covering_array(program, seed):
    """Each failure is traced at once, and a new array covers the pairs that have yet to pass."""
    fails, rng, found = program.for_peer(), random.Random(seed), set()
    for _ in range(MOST_TRACES):
        found.difference_update(*[held(found, row) for row in program.passed])
        rows = AllPairs(
            [list(range(VALUES))] * FACTORS,
            filter_func=lambda row: not held(found, row),
            previously_tested=program.passed,
        )
        failing = next(filter(fails, map(tuple, rows)), None)
        if not failing:
            break
        found.update(trace(fails, failing, found, rng))
    return found


def score(method, seeds, pairs, hidden):
    programs = {seed: Program(f"program {seed}", pairs, hidden) for seed in seeds}
    exact = sum(method(program, seed) == program.conflicts for seed, program in programs.items())
    return f"{exact} exact, {statistics.mean(one.runs for one in programs.values()):.0f} runs"


def main(trials="20", seed="1"):
    seeds = range(int(seed), int(seed) + int(trials))
    trusting = functools.partial(by_inquest, reliable=True)
    print("| Conflicts | Hypothesis | allpairspy and bisection | `--reliable` | Default |")
    print("|---|--:|--:|--:|--:|")
    for title, pairs, hidden in [
        ("1 pair", 1, 0),
        ("3 pairs", 3, 0),
        ("10 pairs", 10, 0),
        ("3 pairs; 20% of failures hide", 3, 0.2),
    ]:
        cells = [
            "" if hidden and method is trusting else score(method, seeds, pairs, hidden)
            for method in (by_hypothesis, by_covering_array, trusting, by_inquest)
        ]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
