"""Runs `pytest --inquest` and pytest-random-order on the suite of pytest_suite.py.

Usage: random_order.py [SEED [PYTEST_OPTION...]]

pytest-random-order has its default buckets, and is spared the test that kills the interpreter. It
only exposes the tests whose outcome varies. Our own code then finds each cause, by halving the
tests that came before. The options go to `pytest --inquest`, as for pytest_suite.py.

Needs the Python package of inquest, and Debian's python3-pytest-random-order.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pytest_suite import plant, run_inquest, write_suite

ORDERS = 20  # which leaves room for the halving, within the tests that inquest executes
CONFIRMATIONS = 3


class Suite:
    def __init__(self, folder):
        self.folder, self.runs = folder, 0

    def run(self, *arguments):
        """Whether each test failed, in the order in which they ran."""
        self.runs += 1
        command = [sys.executable, "-m", "pytest", "-v", "--tb=no", "-p", "random_order.plugin"]
        said = subprocess.run(
            [*command, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            stdout=subprocess.PIPE,
            text=True,
        ).stdout
        outcomes = re.findall(r"^(\S+::\S+) (PASSED|FAILED)", said, re.MULTILINE)
        return {test: outcome == "FAILED" for test, outcome in outcomes}


def find_cause(suite, test, orders):
    """Yields the finding about a test whose outcome varies, unless it seems flaky."""
    alone = suite.run(test)[test]

    def is_changed(before):
        return suite.run(*before, test)[test] != alone

    prefixes = [[*order][: [*order].index(test)] for order in orders if order[test] != alone]
    before = min(prefixes, key=len)
    while len(before) > 1:
        half = len(before) // 2
        before = before[half:] if is_changed(before[half:]) else before[:half]
    if all(is_changed(before) and not is_changed([]) for _ in range(CONFIRMATIONS)):
        yield "brittle" if alone else "victim", test, *before


def main(seed="0", *options):
    rng = random.Random(int(seed))
    bodies, expected = plant(rng)
    fatal = next(test for test, body in bodies.items() if "_exit" in body)

    with tempfile.TemporaryDirectory() as scratch:
        suite, log = Suite(Path(scratch)), Path(scratch) / "executed"

        def print_row(title, tests, findings, runs):
            exposed = {test for _, test, _ in expected} & set(tests)
            figures = len(exposed), len(findings & expected), len(findings - expected), runs
            print(f"| {title} |", *(f"{x:,} |" for x in (*figures, log.stat().st_size)), flush=True)

        write_suite(suite.folder, bodies | {fatal: "pass"})
        print(f"| Program | Exposed, of {len(expected)} | Cause named | Wrongly blamed ", end="")
        print("| Runs | Tests executed |\n|---|--:|--:|--:|--:|--:|")
        seeds = [f"--random-order-seed={rng.randrange(10**6)}" for _ in range(ORDERS)]
        orders = [suite.run("--random-order", option) for option in seeds]
        varying = [test for test in orders[0] if len({order[test] for order in orders}) > 1]
        print_row("pytest-random-order", varying, set(), suite.runs)
        found = {finding for test in varying for finding in find_cause(suite, test, orders)}
        print_row("the same, and halving", varying, found, suite.runs)

        log.unlink()
        write_suite(suite.folder, bodies)
        found, runs = run_inquest(suite.folder, int(seed), options)
        print_row("inquest", [finding[1] for finding in found], found, runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
