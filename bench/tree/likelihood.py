"""Time and log-likelihood of `inquest tree --ml`, beside FastTree. IQ-TREE scores both trees.

Usage: likelihood.py PROGRAM FOLDER INPUT...

An INPUT is an alignment in FASTA, or a number of DNA sequences to simulate. FastTree is slow, so
its trees, times and scores are kept in FOLDER and used again. Both peers run up to 5,000 sequences.
"""

import gzip
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from simulation import SITES, descend, error, measure, shuffle_into, write_fasta, yule_tree

MOST_FOR_PEERS = 5000
MOST_FOR_FITTING = 2000  # beyond that, IQ-TREE takes minutes to fit a model
REPEATS = 10
SEED = 1
SHAPE = 0.6  # of the gamma distribution of rates
TRANSITIONS = 0.6  # their share of the changes


def evolve(taxa, path):
    """Writes shuffled sequences as FASTA, and returns their tree as Newick."""
    rng, dice = random.Random(SEED), np.random.default_rng(SEED)
    children, lengths = yule_tree(taxa, rng)
    rates = dice.gamma(SHAPE, 1 / SHAPE, SITES).cumsum()

    def mutate(sequence, node):
        sequence, changes = sequence.copy(), dice.poisson(lengths[node] * rates[-1])
        sites = rates.searchsorted(dice.random(changes) * rates[-1])
        kinds = np.where(dice.random(changes) < TRANSITIONS, 1, dice.integers(2, 4, changes))
        np.bitwise_xor.at(sequence, sites, kinds.astype(np.uint8))
        return sequence

    sequences = np.empty((taxa, SITES), np.uint8)
    root = dice.integers(4, size=SITES, dtype=np.uint8)
    newick = descend(children, root, mutate, shuffle_into(sequences, rng))
    write_fasta(sequences, b"AGCT", path)
    return newick


def copy_plainly(source, path):
    """Numbers the sequences, since each program changes odd names in its own way."""
    with (gzip.open if source.suffix == ".gz" else open)(source, "rt") as file:
        records = re.split(r"^>.*\n", file.read(), flags=re.MULTILINE)[1:]
    rows = ("".join(record.split()).upper().replace(".", "-") for record in records)
    path.write_text("".join(f">t{number}\n{row}\n" for number, row in enumerate(rows)))


def score(folder, alignment, newick, model):
    """IQ-TREE's log-likelihood for the tree's shape, with the lengths and model that it fits."""
    (folder / "scored.nwk").write_text(newick)
    command = ["iqtree2", "-s", alignment, "-te", folder / "scored.nwk", "-m", model, "-me", "1"]
    options = ["-keep-ident", "-nt", "1", "-redo", "-pre", folder / "scored"]
    subprocess.run([*command, *options], check=True, capture_output=True)
    text = (folder / "scored.iqtree").read_text()
    return float(re.search(r"Log-likelihood of the tree: (\S+)", text)[1])


def run_fasttree(folder, alignment, model):
    """Its tree, CPU seconds and score."""
    kept = alignment.with_suffix(".json")
    peer = json.loads(kept.read_text()) if kept.exists() else {}
    if "newick" not in peer:
        options = ["-lg"] if model.startswith("LG") else ["-nt", "-gtr"]
        newick, cost = measure(folder, "fasttree", *options, "-nosupport", "-quiet", alignment)
        peer = {"newick": newick, "seconds": cost.cpu_seconds}
    if "score" not in peer:
        peer["score"] = score(folder, alignment, peer["newick"], model)
    kept.write_text(json.dumps(peer))
    return peer


def spell_out(found):
    """The model with inquest's estimates, as IQ-TREE takes it."""
    gamma = f"+G4{{{found['shape']}}}"
    if not found["rates"]:
        return "LG" + gamma
    return "GTR{" + ",".join(map(str, list(found["rates"].values())[:5])) + "}+F" + gamma


def compare(program, folder, source):
    name = Path(source).name.split(".")[0]
    alignment, report = folder / f"{name}.fa", folder / "report"
    truth = evolve(int(source), alignment) if source.isdigit() else None
    if not truth:
        copy_plainly(Path(source), alignment)
    taxa = alignment.read_bytes().count(b">")
    command = [program, "tree", alignment, "--ml", "-j1", "--report", report]
    newick, cost = measure(folder, *command)
    if cost.cpu_seconds < 1:  # too short for the clock
        loop = f'for _ in $(seq {REPEATS}); do "$@"; done'
        seconds = measure(folder, "sh", "-c", loop, "sh", *command)[1].cpu_seconds
        cost = cost._replace(cpu_seconds=seconds / REPEATS)
    found = json.loads(report.read_text())["likelihood"]
    model = found["model"] if taxa <= MOST_FOR_FITTING else spell_out(found)
    cells = [f"{cost.cpu_seconds:.3g}", f"{cost.megabytes:,.0f}", "", "", "", ""]
    errors = [error(truth, newick)] if truth else []
    if taxa <= MOST_FOR_PEERS:
        peer, ours = run_fasttree(folder, alignment, model), score(folder, alignment, newick, model)
        cells[2:] = (
            f"{peer['seconds']:.1f}",
            f"{peer['seconds'] / cost.cpu_seconds:.0f}",
            f"{ours:,.0f}",
            f"{100 * (peer['score'] - ours) / peer['score']:+.3f}",
        )
        errors += [error(truth, peer["newick"])] if truth else []
    cells.append(" against ".join(f"{value:.1f}" for value in errors))
    print("|", "simulated" if truth else name, f"| {taxa:,} |", " | ".join(cells), "|", flush=True)


def main(program, folder, *sources):
    Path(folder).mkdir(exist_ok=True)
    print(
        "| Alignment | Sequences | CPU seconds | MB | FastTree's CPU seconds | Times as fast "
        "| Log-likelihood | Above FastTree's, % | RF error, % |\n|---|" + "--:|" * 8
    )
    for source in sources:
        compare(program, Path(folder), source)


if __name__ == "__main__":
    main(*sys.argv[1:])
