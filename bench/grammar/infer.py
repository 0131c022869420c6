"""How well `inquest grammar infer` generalises. Usage: infer.py INQUEST DATA

Each tenth of the Little Prince is held out in turn. Those of its graphs that the grammar accepts
are then damaged, in one place each, so that a refusal is due to the damage alone.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LABEL = re.compile(r'"(?:[^"\\]|\\.)*"|[/:=][^\s(),]*')


def relabel(old, new):
    """Gives a label that starts with `old` another from the corpus that starts with `new`."""

    def damage(graph, labels, chance):
        places = [place for place in LABEL.finditer(graph) if place[0][0] == old]
        if not places:
            return None
        place = chance.choice(places)
        other = chance.choice([label for label in labels if label[0] == new and label != place[0]])
        return graph[: place.start()] + other + graph[place.end() :]

    return damage


def drop_declaration(graph, _labels, chance):
    places = list(re.finditer(r"(/[^\s(),]*)(?:\(\?\w+\)|(\()\?\w+, )", graph))
    if not places:
        return None
    place = chance.choice(places)
    return graph[: place.start()] + place[1] + (place[2] or "") + graph[place.end() :]


DAMAGE = {
    "another concept": relabel("/", "/"),
    "another role": relabel(":", ":"),
    "a role for a concept": relabel("/", ":"),
    "a reference to nothing": drop_declaration,
}


def run(inquest, *arguments, graphs=()):
    command = [inquest, "grammar", *map(str, arguments)]
    done = subprocess.run(command, input="\n".join(graphs), capture_output=True, encoding="utf-8")
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.stdout.splitlines()


def accepted(inquest, grammar, graphs):
    verdicts = run(inquest, "parse", grammar, "-", graphs=graphs) if graphs else []
    return [
        graph for graph, line in zip(graphs, verdicts, strict=True) if line.endswith("\taccepted")
    ]


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.0%})"


def main(inquest, data, grammar):
    terms = run(inquest, "convert", data / "grammars/amr/little-prince-v3.0.txt.gz")
    corpus = [term for term in terms if not term.startswith("#")]
    folds = [
        ([g for i, g in enumerate(corpus) if i % 10 != fold], corpus[fold::10])
        for fold in range(10)
    ]
    labels = [sorted(set(LABEL.findall(" ".join(known)))) for known, _ in folds]
    familiar = sum(
        set(LABEL.findall(graph)) <= seen
        for (_, held), seen in zip(folds, map(set, labels), strict=True)
        for graph in held
    )
    print(f"Held-out graphs without a new label: {share(familiar, len(corpus))}\n")
    print("| Ancestors | Held out, accepted |", *(f"Refused: {name} |" for name in DAMAGE))
    print("|---" * (2 + len(DAMAGE)) + "|")
    for ancestors in range(3):
        chance, members = random.Random(1), 0
        made, passed = dict.fromkeys(DAMAGE, 0), dict.fromkeys(DAMAGE, 0)
        for (known, held), vocabulary in zip(folds, labels, strict=True):
            run(inquest, "infer", "-", "--ancestors", ancestors, "-o", grammar, graphs=known)
            good = accepted(inquest, grammar, held)
            members += len(good)
            for name, damage in DAMAGE.items():
                bad = list(filter(None, (damage(graph, vocabulary, chance) for graph in good)))
                made[name] += len(bad)
                passed[name] += len(accepted(inquest, grammar, bad))
        refused = (f"{share(made[name] - passed[name], made[name])} |" for name in DAMAGE)
        print(f"| {ancestors} | {share(members, len(corpus))} |", *refused)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(sys.argv[2]), Path(scratch) / "grammar")
