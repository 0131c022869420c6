"""Learns the parsers of parsers.py with inquest, grex and Kearns and Vazirani's method.

Usage: peers_strings.py [NAME...]

grex asks nothing, so it gets 200 valid inputs besides the examples. It is run with several sets
of options, and the best result counts. The method of Kearns and Vazirani learns an automaton by
asking, and is our own implementation. It gets the same examples and as many calls as inquest took,
and then five times as many. Each cell has the precision and the recall on 10,000 mutants of valid
inputs.

Needs the Python package of inquest, Debian's python3-packaging, and conda-forge's grex.
"""

import contextlib
import functools
import itertools
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path

import inquest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "grammar"))
from string_parsers import PARSERS, PRINTABLE, mutants, mutate

ALPHABET = PRINTABLE + "\t\n"
GREX_OPTIONS = [[], ["--digits"], ["--digits", "--ignore-case"], ["--digits", "--words"]]


class Spent(Exception):
    pass


class Automaton:
    """A state is named by a string that reaches it, and a tree of suffixes tells states apart."""

    def __init__(self, parser, budget):
        self.parser, self.budget, self.answers = parser, budget, {}
        self.suffixes, self.states = {(): ""}, {}  # by the answers on the way from the root
        self.moves = {}
        self.sift("")

    def ask(self, text):
        if text not in self.answers:
            if len(self.answers) == self.budget:
                raise Spent
            self.answers[text] = self.parser.accepts(text)
        return self.answers[text]

    def sift(self, text, path=()):
        while path in self.suffixes:
            path += (self.ask(text + self.suffixes[path]),)
        self.states.setdefault(path, text)
        return path

    def move(self, state, letter):
        """Goes on down the tree from the leaf that this move last reached."""
        path = self.sift(state + letter, self.moves.get((state, letter), ()))
        self.moves[state, letter] = path
        return self.states[path]

    def reach(self, text):
        return functools.reduce(self.move, text, "")

    def refine(self, text):
        """Splits a state where bisection finds that the automaton goes wrong on `text`."""

        def is_changed(end):
            return self.ask(self.reach(text[:end]) + text[end:]) != self.ask(text)

        low, high = 0, len(text)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if is_changed(middle) else (middle, high)
        old, new = self.reach(text[:high]), self.reach(text[:low]) + text[low]
        path = self.sift(old)
        self.suffixes[path] = text[high:]
        self.sift(old, path), self.sift(new, path)

    def complete(self):
        """Gives the automaton as a test of strings."""
        moves, waiting = {}, [""]
        while waiting:
            if (state := waiting.pop()) not in moves:
                moves[state] = {letter: self.move(state, letter) for letter in ALPHABET}
                waiting += moves[state].values()
        final = set(filter(self.ask, moves))
        return lambda text: functools.reduce(lambda at, x: moves[at][x], text, "") in final


def by_automaton(parser, budget, rng):
    """Counterexamples are sought among the examples, and then among mutants of valid inputs."""
    automaton, valid, latest = Automaton(parser, budget), list(parser.examples), lambda text: False
    tests = (
        mutate(rng.choice(rng.choice([valid, parser.examples])), rng) for _ in itertools.count()
    )
    with contextlib.suppress(Spent):
        for text in itertools.chain(parser.examples, tests):
            if text not in automaton.answers and automaton.ask(text):
                valid.append(text)
            if latest(text) != automaton.ask(text):
                while automaton.ask(automaton.reach(text)) != automaton.ask(text):
                    automaton.refine(text)
                latest = automaton.complete()
    return latest


def by_grex(texts, options):
    lines = "".join(f"{text}\n" for text in texts if "\n" not in text)
    pattern = subprocess.check_output(["grex", *options, "-"], input=lines, text=True)
    return re.compile(pattern.removesuffix("\n")).fullmatch


def score(accepts, truth):
    found = {text for text in truth if accepts(text)}
    hits = sum(map(truth.get, found))
    return hits / max(1, len(found)), hits / sum(truth.values())


def compare(parser):
    rng = random.Random(1)
    truth = {text: parser.accepts(text) for text in mutants(parser, 10000, rng)}
    ours = inquest.grammar(
        parser.accepts, examples=parser.examples, syntax="strings", seed=1, journal=False
    )
    texts = [*parser.examples, *(parser.generate(rng) for _ in range(200))]
    tried = [score(by_grex(texts, options), truth) for options in GREX_OPTIONS]
    scores = [
        max(tried, key=statistics.harmonic_mean),
        *(score(by_automaton(parser, n * ours.cost.questions, rng), truth) for n in (1, 5)),
        score(ours.accepts, truth),
    ]
    return f"{ours.cost.questions:,} |", *("{:.3f}, {:.3f} |".format(*pair) for pair in scores)


def main(*names):
    print("| Parser | Calls | grex | Kearns and Vazirani | With 5 times the calls | inquest |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names or ["float", "ipv4", "ipv6", "date", "version", "json"]:
        print(f"| {name} |", *compare(PARSERS[name]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
