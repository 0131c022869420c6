"""Trees of sequences that are not aligned, beside MAFFT and FastTree.

Usage: unaligned.py PROGRAM FOLDER amplicons [COUNT...]
       unaligned.py PROGRAM FOLDER real ALIGNMENT...

Amplicons are simulated, and the peers run on the first count. A real alignment is read with and
without its gaps, and both trees are held against FastTree's likelihood tree of the alignment.
FOLDER keeps the peers' results, so that they run only once.
"""

import gzip
import json
import random
import re
import sys
from pathlib import Path

import numpy as np
from simulation import Cost, error, measure, yule_tree

BASES, SPARE = 250, 50  # an amplicon is cut from a longer gene
DEPTH = 0.3  # times that of simulation.py
CHANGES_FOR_AN_INDEL = 20
PEERS = 'mafft --quiet --retree 2 "$0" | fasttree -nt -gtr -nosupport -quiet'


def mutate(gene, changes, rng):
    gene = gene.copy()
    for _ in range(changes):
        site = rng.randrange(len(gene))
        if rng.randrange(CHANGES_FOR_AN_INDEL):
            gene[site] = rng.choice(b"ACGT".replace(gene[site : site + 1], b""))
        elif rng.random() < 0.5:
            del gene[site : site + rng.randint(1, 5)]
        else:
            gene[site:site] = rng.choices(b"ACGT", k=rng.randint(1, 5))
    return gene


def evolve_amplicons(count, path):
    """Writes them, trimmed to one length and shuffled. Returns the true tree."""
    rng = random.Random(count)
    children, lengths = yule_tree(count, rng)
    changes = np.random.default_rng(count).poisson(np.array(lengths) * DEPTH * (BASES + SPARE))
    records, newick = [], []
    pending = [(0, bytearray(rng.choices(b"ACGT", k=BASES + SPARE)))]
    while pending:
        node, gene = pending.pop()
        if gene is None:
            newick.append(node)
            continue
        gene = mutate(gene, changes[node], rng)
        if children[node]:
            newick.append("(")
            left, right = children[node]
            pending += [(")", None), (right, gene), (",", None), (left, gene)]
        else:
            newick.append(f"t{node}")
            records.append(b">t%d\n%s\n" % (node, gene[:BASES]))
    rng.shuffle(records)
    path.write_bytes(b"".join(records))
    return "".join(newick) + ";"


def measure_once(folder, name, *command):
    kept = folder / f"{name}.json"
    if not kept.exists():
        kept.write_text(json.dumps(measure(folder, *command)))
    newick, cost = json.loads(kept.read_text())
    return newick, Cost(*cost)


def amplicons(program, folder, *counts):
    print("| Amplicons | Program | CPU seconds | MB | RF error, % |\n|--:|---|--:|--:|--:|")
    for number, count in enumerate(map(int, counts or (2000, 200_000))):
        path = folder / "amplicons.fa"
        truth = evolve_amplicons(count, path)
        runs = {"inquest": measure(folder, program, "tree", path, "--seed", 1)}
        if number == 0:
            runs["MAFFT, FastTree -gtr"] = measure_once(folder, count, "sh", "-c", PEERS, path)
        for name, (newick, cost) in runs.items():
            print(
                f"| {count:,} | {name} | {cost.cpu_seconds:.1f} | {cost.megabytes:,.0f} "
                f"| {error(truth, newick):.1f} |",
                flush=True,
            )


def real(program, folder, *paths):
    print("| Alignment | Sequences | RF, aligned, % | RF, gaps out, % | CPU seconds, gaps out |")
    print("|---|--:|--:|--:|--:|")
    for path in map(Path, paths):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
            rows = ["".join(r.split("\n")[1:]) for r in ("\n" + file.read()).split("\n>")[1:]]
        name, aligned, bare = path.name.split(".")[0], folder / "aligned.fa", folder / "bare.fa"
        aligned.write_text("".join(f">s{number}\n{row}\n" for number, row in enumerate(rows)))
        bare.write_text(re.sub("[-.?~]", "", aligned.read_text()))
        kind = [] if re.search("[EFILPQ]", rows[0]) else ["-nt"]
        reference, _ = measure_once(folder, name, "fasttree", *kind, "-nosupport", aligned)
        before, _ = measure(folder, program, "tree", aligned, "--seed", 1)
        after, cost = measure(folder, program, "tree", bare, "--seed", 1)
        print(
            f"| {name} | {len(rows):,} | {error(reference, before):.1f} "
            f"| {error(reference, after):.1f} | {cost.cpu_seconds:.1f} |",
            flush=True,
        )


def main(program, folder, job, *arguments):
    Path(folder).mkdir(exist_ok=True)
    {"amplicons": amplicons, "real": real}[job](program, Path(folder), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
