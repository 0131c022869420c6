"""Usage: pytest_suite.py [SEED [PYTEST_OPTION...]]

Writes a suite of 1,000 real tests with planted order dependence, runs `pytest --inquest` on it, and
prints what was found and how many tests were executed. The tests count themselves. The Python
package must be on the path; without installing it, give the options -p pytest_inquest.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

FILES, PER_FILE = 25, 40
CONFTEST = """
import os, pytest

LOG = os.open("executed", os.O_WRONLY | os.O_APPEND | os.O_CREAT)

def pytest_runtest_logstart():
    os.write(LOG, b".")
"""
HEAD = "import os, random, pytest\nfrom state import flags\n"
FIXTURE = "@pytest.fixture(scope='module')\ndef local(): return set()\n"


def name(test):
    return f"test_{test // PER_FILE:02}.py::test_{test}"


def plant(rng):
    """The bodies of the special tests, and the findings to expect."""
    free = rng.sample(range(FILES * PER_FILE), FILES * PER_FILE)
    bodies, expected = {}, set()

    def add(body, file=None):
        test = next(test for test in free if file in (None, test // PER_FILE))
        free.remove(test)
        bodies[test] = body
        return test

    for flag in range(14):
        role, check = ("victim", "not in") if flag < 10 else ("brittle", "in")
        file = rng.randrange(FILES) if flag in (8, 9) else None  # these share a module's fixture
        state = "flags" if file is None else "local"
        test = add(f"assert {flag} {check} {state}", file)
        expected.add((role, name(test), name(add(f"{state}.add({flag})", file))))
        for _ in range(flag % 4):
            add(f"{state}.discard({flag})", file)
    for body in (*(f"assert random.random() > {p}" for p in (0.1, 0.5)), "assert 0", "os._exit(1)"):
        add(body)
    return bodies, expected


def write_suite(folder, bodies):
    (folder / "conftest.py").write_text(CONFTEST)
    (folder / "state.py").write_text("flags = set()\n")
    for file in range(FILES):
        lines = [HEAD, FIXTURE]
        for test in range(file * PER_FILE, (file + 1) * PER_FILE):
            body = bodies.get(test, "pass")
            lines.append(f"def test_{test}({'local' * ('local' in body)}): {body}\n")
        (folder / f"test_{file:02}.py").write_text("".join(lines))


def run_inquest(folder, seed, options):
    """The findings that name a cause, and the runs of pytest."""
    options = ["--inquest", f"--inquest-seed={seed}", "--inquest-report=report", *options]
    subprocess.run([sys.executable, "-m", "pytest", *options], cwd=folder, stdout=sys.stderr)
    report = json.loads((folder / "report").read_text())
    found = {
        (one["role"], one["item"], *one["after"]) for one in report["findings"] if one["after"]
    }
    return found, report["questions"]


def main():
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    bodies, expected = plant(random.Random(seed))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_suite(folder, bodies)
        found, runs = run_inquest(folder, seed, sys.argv[2:])
        executed = (folder / "executed").stat().st_size
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print("| Seed | Planted | Found | Wrongly blamed | Runs | Tests executed | CPU seconds |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    print(
        f"| {seed} | {len(expected)} | {len(found & expected)} | {len(found - expected)} "
        f"| {runs} | {executed:,} | {usage.ru_utime + usage.ru_stime:.0f} |"
    )


if __name__ == "__main__":
    main()
