"""The protein model beside FastTree's. Usage: protein.py PROGRAM ALIGNMENT...

Real alignments have no true tree, so each topology is scored by its log-likelihood under LG, with
lengths fitted by FastTree; higher is better. To part the model from the search, inquest also learns
a tree from FastTree's own distances.
"""

import gzip
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import dendropy

MOST = 1000  # sequences, taken evenly, since scoring is slow


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True)


def distinct_sequences(path):
    """FastTree cannot score a given tree on an alignment with copies."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        records = file.read().split(">")[1:]
    found = list(dict.fromkeys("".join(record.split("\n")[1:]).upper() for record in records))
    return found[:: 1 + (len(found) - 1) // MOST]


def likelihood(newick, alignment):
    tree = alignment.with_name("tree")
    binary = dendropy.Tree.get(data=newick, schema="newick")
    binary.resolve_polytomies()
    tree.write_text(binary.as_string("newick"))
    options = ["-lg", "-nome", "-mllen", "-nocat", "-nosupport", "-intree", tree]
    log = run("fasttree", *options, alignment).stderr
    return float(re.findall(r"LogLk = (-[\d.]+)", log)[-1])


def main(program, *paths):
    print("| Alignment | Sequences | inquest | on FastTree's distances | FastTree -noml |")
    print("|---|--:|--:|--:|--:|")
    for path in map(Path, paths):
        with tempfile.TemporaryDirectory() as folder:
            sequences = distinct_sequences(path)
            alignment, matrix = Path(folder, "alignment"), Path(folder, "matrix")
            alignment.write_text("".join(f">t{i}\n{s}\n" for i, s in enumerate(sequences)))
            matrix.write_text(run("fasttree", "-makematrix", alignment).stdout)
            trees = [
                run(program, "tree", alignment),
                run(program, "tree", matrix),
                run("fasttree", "-noml", "-nosupport", alignment),
            ]
            scores = " | ".join(f"{likelihood(tree.stdout, alignment):.0f}" for tree in trees)
            print(f"| {path.name.split('.')[0]} | {len(sequences)} | {scores} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
