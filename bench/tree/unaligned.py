"""Trees of sequences that are not aligned, beside MAFFT and FastTree.

Usage: unaligned.py PROGRAM FOLDER amplicons [COUNT...]
       unaligned.py PROGRAM FOLDER real ALIGNMENT...

Amplicons are simulated, and the peers run on the first count. A real alignment is read with and
without its gaps. Both trees are held against the published one, NAME.ref.nwk beside the alignment,
or else against FastTree's likelihood tree, and the errors are averaged over seeds. A reference
shares the choices of the alignment that it came from. So where much is lost, both trees are also
held against FastTree's tree of another alignment, MAFFT's.

FOLDER keeps the peers' results, so that they run only once.
"""

import gzip
import json
import random
import re
import sys
from pathlib import Path

import numpy as np
from simulation import Cost, descend, error, measure, yule_tree

BASES, SPARE = 250, 50  # an amplicon is cut from a longer gene
DEPTH = 0.3  # times that of simulation.py
CHANGES_FOR_AN_INDEL = 20
SEEDS, SEEDS_IF_SMALL, SMALL = 3, 10, 300  # one split is several points in a small tree
MOST_LOST = 3  # points, beyond which MAFFT is run too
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
    records = []

    def keep(gene, node):
        records.append(b">t%d\n%s\n" % (node, gene[:BASES]))
        return f"t{node}"

    root = bytearray(rng.choices(b"ACGT", k=BASES + SPARE))
    newick = descend(children, root, lambda gene, node: mutate(gene, changes[node], rng), keep)
    rng.shuffle(records)
    path.write_bytes(b"".join(records))
    return newick


def measure_once(folder, name, *command):
    kept = folder / f"{name}.json"
    if not kept.exists():
        kept.write_text(json.dumps(measure(folder, *command)))
    newick, cost = json.loads(kept.read_text())
    return newick, Cost(*cost)


def amplicons(program, folder, *counts):
    print(
        "| Amplicons | Program | Seconds | CPU seconds | MB | RF error, % |\n|--:|---|" + "--:|" * 4
    )
    for number, count in enumerate(map(int, counts or (2000, 200_000))):
        path = folder / "amplicons.fa"
        truth = evolve_amplicons(count, path)
        runs = {"inquest": measure(folder, program, "tree", path, "--seed", 1)}
        if number == 0:
            runs["MAFFT, FastTree -gtr"] = measure_once(folder, count, "sh", "-c", PEERS, path)
        for name, (newick, cost) in runs.items():
            print(
                f"| {count:,} | {name} | {cost.seconds:.1f} | {cost.cpu_seconds:.1f} "
                f"| {cost.megabytes:,.0f} | {error(truth, newick):.1f} |",
                flush=True,
            )


def read_alignment(path):
    """The rows by their names, from FASTA or sequential PHYLIP."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        text = file.read()
    if not text.startswith(">"):
        return [line.split() for line in text.strip().splitlines()[1:]]
    records = (record.split("\n") for record in ("\n" + text).split("\n>")[1:])
    return [(lines[0].split()[0], "".join(lines[1:])) for lines in records]


def likelihood_tree(folder, name, rows, aligned):
    model = ["-lg"] if re.search("[EFILPQ]", rows[0][1]) else ["-nt", "-gtr"]
    return measure_once(folder, name, "fasttree", *model, "-nosupport", aligned)[0]


def reference_tree(folder, path, rows, aligned):
    """Its source, and the tree with the leaves named as in `aligned`."""
    name = path.name.split(".")[0]
    published = path.with_name(f"{name}.ref.nwk")
    if published.exists():
        leaves = {leaf: f"t{number}" for number, (leaf, _) in enumerate(rows)}
        newick = re.sub(r"\)('[^']*')", ")", published.read_text())
        return "published", re.sub(r"(?<=[(,])[^(),:]+", lambda leaf: leaves[leaf[0]], newick)
    return "FastTree", likelihood_tree(folder, name, rows, aligned)


def learn(program, folder, path, seeds):
    return [measure(folder, program, "tree", path, "--seed", seed)[0] for seed in seeds]


def mean_error(reference, trees):
    return np.mean([error(reference, newick) for newick in trees])


def real(program, folder, *paths):
    print(
        "| Alignment | Sequences | Reference | RF, aligned, % | RF, gaps out, % | Points lost "
        "| Lost against MAFFT and FastTree |\n|---|--:|---|--:|--:|--:|--:|"
    )
    aligned, bare = folder / "aligned.fa", folder / "bare.fa"
    for path in map(Path, paths):
        rows = read_alignment(path)
        aligned.write_text("".join(f">t{number}\n{row}\n" for number, (_, row) in enumerate(rows)))
        bare.write_text(re.sub("[-.?~]", "", aligned.read_text()))
        source, reference = reference_tree(folder, path, rows, aligned)
        seeds = range(1, 1 + (SEEDS_IF_SMALL if len(rows) < SMALL else SEEDS))
        with_gaps, without = (learn(program, folder, file, seeds) for file in (aligned, bare))
        before, after = mean_error(reference, with_gaps), mean_error(reference, without)
        name, control = path.name.split(".")[0], ""
        if after - before > MOST_LOST:
            mafft = measure_once(folder, f"{name}.mafft", "mafft", "--quiet", "--retree", 2, bare)
            aligned.write_text(mafft[0])
            other = likelihood_tree(folder, f"{name}.realigned", rows, aligned)
            control = f"{mean_error(other, without) - mean_error(other, with_gaps):+.1f}"
        print(
            f"| {name} | {len(rows):,} | {source} | {before:.1f} | {after:.1f} "
            f"| {after - before:+.1f} | {control} |",
            flush=True,
        )


def main(program, folder, job, *arguments):
    Path(folder).mkdir(exist_ok=True)
    {"amplicons": amplicons, "real": real}[job](program, Path(folder), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
