"""Learns real parsers of strings from a few examples each, and judges the results.

    parsers.py [NAME...] [--seed N]

Precision is the share of the grammar's samples that the parser accepts. Recall is the share of
independently generated valid inputs that the grammar accepts. Both are given again for mutants of
such inputs. Needs the Python package of inquest, and the Debian package python3-packaging.
"""

import argparse
import random
import sys
from pathlib import Path

import inquest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "grammar"))
from string_parsers import PARSERS, Parser, mutants

REAL = ["float", "ipv4", "ipv6", "date", "version", "json"]


def judge(parser: Parser, seed: int) -> str:
    grammar = inquest.grammar(parser.accepts, examples=parser.examples, syntax="strings", seed=seed)
    rng = random.Random(seed)
    samples, valid = grammar.sample(2000), [parser.generate(rng) for _ in range(2000)]
    verdicts = [(parser.accepts(t), grammar.accepts(t)) for t in mutants(parser, 10000, rng)]
    truth, found = zip(*verdicts, strict=True)
    hits = sum(map(min, verdicts))
    shares = [
        sum(map(parser.accepts, samples)) / len(samples),
        sum(map(grammar.accepts, valid)) / len(valid),
        hits / sum(found),
        hits / sum(truth),
    ]
    return " | ".join([f"{grammar.cost.questions:,}", *(f"{share:.4f}" for share in shares)])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("names", nargs="*", default=REAL)
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    print("| Parser | Examples | Calls | Precision | Recall | On mutants: precision | Recall |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in arguments.names:
        parser = PARSERS[name]
        print(f"| {name} | {len(parser.examples)} | {judge(parser, arguments.seed)} |", flush=True)


if __name__ == "__main__":
    main()
