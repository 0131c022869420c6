"""Learns random DTDs without a teacher, from as few documents as show every element.

    learn_dtds.py INQUEST [--seed N] [--count N] [OPTION...]

A model of each DTD answers in the process. Half of them take any element as the root, as
`xmllint --dtdvalid` does. Other options go to the learner.
"""

import argparse
import itertools
import json
import random
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from dtds import grammar_of_dtd


def draw_model(rng, names):
    """A content model in which each of the names occurs once: (connector or name, parts, mark)."""
    mark = rng.choice(["", "", "", "?", "*", "+"])
    if len(names) == 1:
        return names[0], [], mark
    cuts = sorted(rng.sample(range(1, len(names)), rng.randint(1, min(3, len(names) - 1))))
    parts = [draw_model(rng, names[a:b]) for a, b in itertools.pairwise([0, *cuts, len(names)])]
    return rng.choice(",,|"), parts, mark


def written(model):
    head, parts, mark = model
    return (f"({head.join(map(written, parts))})" if parts else head) + mark


def draw_dtd(rng, size):
    """Elements mostly hold later ones, and now and then an earlier one."""
    names = [f"e{i}" for i in range(size)]
    models = {}
    for i, name in enumerate(names):
        later = names[i + 1 :]
        children = rng.sample(later, min(len(later), rng.choice([0, 0, 1, 2, 3, 4, 5]) if i else 4))
        if children and rng.random() < 0.25:
            children.insert(rng.randint(0, len(children)), rng.choice(names[: i + 1]))
        models[name] = draw_model(rng, children) if children else None
    return models


def draw_children(rng, model, depth):
    head, parts, mark = model
    least, most = {"": (1, 1), "?": (0, 1), "*": (0, 2), "+": (1, 2)}[mark]
    for _ in range(least if depth > 3 else rng.randint(least, most)):
        if not parts:
            yield head
        for part in [rng.choice(parts)] if head == "|" else parts:
            yield from draw_children(rng, part, depth)


def draw_element(rng, models, name, depth=0):
    if depth > 7:
        raise RecursionError
    children = list(draw_children(rng, models[name], depth)) if models[name] else []
    inside = "".join(draw_element(rng, models, child, depth + 1) for child in children)
    return f"<{name}>{inside}</{name}>"


def draw_examples(rng, models):
    """Keeps each document that shows a new element. None if some element never shows."""
    examples, missing = [], set(models)
    for _ in range(50):
        try:
            text = draw_element(rng, models, "e0")
        except RecursionError:
            continue
        if len(text) < 1500 and missing & (shown := set(re.findall(r"e\d+", text))):
            examples.append(text)
            missing -= shown
        if not missing:
            return examples
    return None


def draw_case(rng, size):
    while True:
        models = draw_dtd(rng, size)
        if examples := draw_examples(rng, models):
            contents = {name: f"({written(m)})" if m else "EMPTY" for name, m in models.items()}
            return "".join(f"<!ELEMENT {name} {x}>\n" for name, x in contents.items()), examples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inquest")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=48)
    arguments, options = parser.parse_known_args()
    command = [arguments.inquest, "grammar"]
    rng, calls, exact = random.Random(arguments.seed), [], 0
    with tempfile.TemporaryDirectory() as name:
        truth, learned, report = (Path(name) / x for x in ("truth", "learned", "report"))
        for case in range(arguments.count):
            dtd, examples = draw_case(rng, 6 + case // 2 % 4 * 3)
            truth.write_text(grammar_of_dtd(dtd.encode(), "e0" if case % 2 else None))
            paths = [Path(name) / f"{i}.xml" for i in range(len(examples))]
            for path, text in zip(paths, examples, strict=True):
                path.write_text(text)
            box = ["--simulate", truth, "--no-teacher", "--round", "1"]
            files = ["-o", learned, "--report", report, "--examples", *paths]
            subprocess.run(
                [*command, "learn", *options, *files, *box], check=True, capture_output=True
            )
            calls.append(json.loads(report.read_text())["questions"])
            difference = subprocess.run([*command, "diff", truth, learned], capture_output=True)
            exact += not difference.returncode
            if difference.returncode:
                print(f"DTD {case} differs on {difference.stdout.decode()}{dtd}")
    print(
        f"{exact} of {arguments.count} exact; calls: median {statistics.median(calls):,.0f}, "
        f"most {max(calls):,}"
    )


if __name__ == "__main__":
    main()
