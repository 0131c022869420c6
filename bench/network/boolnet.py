"""Fits published Boolean networks with inquest and with BoolNet's reconstructNetwork.

Usage: boolnet.py MODEL.bnet...

Models of over 25 genes are passed over, since BoolNet tries every set of regulators.

inquest chooses five experiments a gene, each of which fixes three genes, and reads their steady
values. BoolNet gets the same experiments: once as steady states, and once as the time series that
it is made for, with ten readings where inquest has one. In all of them 2% of the readings are
wrong. BoolNet fits with several limits on a gene's regulators, and the best result counts. The
score is that of models.c: the F1 of the predicted changes in fresh experiments.

Needs the Python package of inquest, and Debian's r-cran-boolnet.
"""

import functools
import itertools
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path

import inquest

EXPERIMENTS_A_GENE, NOISE, TIME_POINTS = 5, 0.02, 10
FRESH_EXPERIMENTS, SETTLING_STEPS = 3000, 100
MOST_GENES, MOST_REGULATORS = 25, [2, 3, 4]

# Reads a row for each experiment: what it fixes, and then its states. Writes a line for each gene:
# its regulators, and its truth table. In a steady state each gene would be its own best regulator.
RECONSTRUCT = """
library(BoolNet)
size <- {size}
genes <- paste0("g", seq_len(size))
rows <- as.matrix(read.table(file("stdin")))
by_gene <- function(values) matrix(values, size, dimnames = list(genes))
series <- apply(rows[, -(1:size)], 1, by_gene, simplify = FALSE)
fixed <- by_gene(t(rows[, 1:size]))
excluded <- if (ncol(series[[1]]) == 2) as.list(setNames(genes, genes))
found <- reconstructNetwork(series, "bestfit", {most}, excludedDependencies = excluded,
                            perturbations = fixed)
for (rules in found$interactions) cat(rules[[1]]$input, ";", rules[[1]]$func, "\\n")
"""


class Network:
    """Simulates many experiments at once: a gene's value is an integer with a bit for each."""

    def __init__(self, expressions):
        self.size, self.step = len(expressions), eval(f"lambda x: [{', '.join(expressions)}]")

    def states(self, experiments):
        """From rest, with synchronous updates."""
        zeros, ones = (masks(experiments, self.size, value) for value in (0, 1))
        state = ones
        while True:
            yield state
            state = [x & ~a | b for x, a, b in zip(self.step(state), zeros, ones, strict=True)]

    def settle(self, experiments):
        """For each gene, the experiments in which it stays at 0, and those for 1."""
        late = list(itertools.islice(self.states(experiments), SETTLING_STEPS, 2 * SETTLING_STEPS))
        every = (1 << len(experiments)) - 1
        return [
            [functools.reduce(int.__and__, [x ^ flip for x in values], every) for flip in (-1, 0)]
            for values in zip(*late, strict=True)
        ]


def masks(experiments, size, value):
    return [
        sum(1 << i for i, fixed in enumerate(experiments) if fixed.get(gene) == value)
        for gene in range(size)
    ]


def read_bnet(text):
    """With the genes in alphabetical order. One without a rule is an input, and keeps its value."""
    lines = [re.sub(r"#.*|\s", "", line) for line in text.splitlines()]
    rules = dict([line.split(",") for line in lines if line][1:])
    genes = sorted({*rules, *re.findall(r"[A-Za-z_]\w*", " ".join(rules.values()))})
    words = {"0": "0", "1": "-1", "!": "~"} | {gene: f"x[{i}]" for i, gene in enumerate(genes)}
    return Network([re.sub(r"\w+|!", lambda m: words[m[0]], rules.get(g, g)) for g in genes])


def score(truth, found, rng):
    experiments = [
        {gene: rng.randrange(2) for gene in rng.sample(range(truth.size), 3)}
        for _ in range(FRESH_EXPERIMENTS)
    ]
    fixed = map(int.__or__, *(masks(experiments, truth.size, value) for value in (0, 1)))
    outcomes = truth.settle(experiments), found.settle(experiments), truth.settle([{}]), fixed
    hits = errors = 0
    for real, guessed, resting, held in zip(*outcomes, strict=True):
        for value in (0, 1):
            hits += 0 if resting[value] else (real[value] & guessed[value] & ~held).bit_count()
            errors += (real[value] & ~guessed[value] & ~held).bit_count()
    return 2 * hits / (2 * hits + errors)


def misread(state, rng):
    return [x & 1 ^ (rng.random() < NOISE) for x in state]


def by_inquest(truth, rng):
    """Gives the network, and each experiment with its readings."""
    names, done = [f"g{gene:03}" for gene in range(truth.size)], []

    def perturb(named):
        fixed = {names.index(name): value for name, value in named.items()}
        settled = truth.settle([fixed])
        readings = misread([one for _, one in settled], rng)
        done.append((fixed, readings))
        return {n: x for n, x, stays in zip(names, readings, settled, strict=True) if any(stays)}

    model = inquest.fit_network(
        names, perturb, budget=EXPERIMENTS_A_GENE * truth.size, journal=False
    )
    return read_bnet(model.write("bnet")), done


def expression(line):
    """Of a line from BoolNet. A row of the truth table that no experiment showed is 0."""
    regulators, table = (list(map(int, part.split())) for part in line.split(";"))
    literals = [(f"~x[{gene - 1}]", f"x[{gene - 1}]") for gene in regulators if gene]
    rows = zip(itertools.product(*literals), table, strict=True)
    return " | ".join(" & ".join(row) or "-1" for row, value in rows if value == 1) or "0"


def by_boolnet(size, series, most):
    rows = [
        [fixed.get(gene, -1) for gene in range(size)] + [x for state in states for x in state]
        for fixed, states in series
    ]
    said = subprocess.check_output(
        ["Rscript", "-e", RECONSTRUCT.format(size=size, most=most)],
        input="".join(" ".join(map(str, row)) + "\n" for row in rows),
        text=True,
    )
    return Network([expression(line) for line in said.splitlines()])


def compare(truth):
    rng = random.Random(1)
    ours, done = by_inquest(truth, rng)
    # A gene that oscillates has no steady value, and BoolNet takes no blanks.
    steady = [(fixed, [x, x]) for fixed, x in done if all(map(any, truth.settle([fixed])))]
    timed = [
        (fixed, [misread(x, rng) for x in itertools.islice(truth.states([fixed]), TIME_POINTS)])
        for fixed, _ in done
    ]
    fits = [
        [by_boolnet(truth.size, data, most) for most in MOST_REGULATORS] for data in (steady, timed)
    ]
    return [max(score(truth, x, random.Random(2)) for x in tried) for tried in (*fits, [ours])]


def main(*paths):
    print("| Model | Genes | BoolNet: steady states | BoolNet: time series | inquest |")
    print("|---|--:|--:|--:|--:|")
    rows = []
    for path in map(Path, paths):
        truth = read_bnet(path.read_text())
        if truth.size > MOST_GENES:
            continue
        rows.append(compare(truth))
        print(f"| {path.stem} | {truth.size} |", *(f"{x:.3f} |" for x in rows[-1]), flush=True)
    print("| median | |", *(f"{statistics.median(x):.3f} |" for x in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
