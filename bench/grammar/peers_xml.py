"""Learns fontconfig's fonts.dtd with inquest and with Trang, from the examples of learn_fonts.py.

Usage: peers_xml.py INQUEST

Trang asks nothing. So it is also given the valid ones among as many mutants of the examples as
inquest made calls. Both write RELAX NG, which xmllint compares with the DTD on fresh mutants.

Needs the Debian packages trang, fontconfig-config and libxml2-utils.
"""

import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from learn_fonts import DTD, INSTALLED, unused_examples

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "grammar"))
from documents import verdicts, worker, write_mutants


def write_examples():
    """Without their DOCTYPE, which names a file that Trang cannot find."""
    texts = [re.sub("<!DOCTYPE.*?>", "", path.read_text()) for path in INSTALLED]
    paths = {f"{i}.xml": text for i, text in enumerate([*texts, *unused_examples().values()])}
    for path, text in paths.items():
        Path(path).write_text(text)
    return list(paths)


def by_inquest(program, examples):
    """Gives the calls."""
    files = ["-o", "inquest.rng", "--format", "rng", "--report", "report", "--journal", "journal"]
    command = [program, "grammar", "learn", *files, "--examples", *examples, *worker(DTD)]
    subprocess.run(command, check=True)
    return json.loads(Path("report").read_text())["questions"]


def by_trang(documents, schema):
    subprocess.run(["trang", "-I", "xml", *documents, schema], check=True)


def valid(schema, paths):
    return set(itertools.compress(paths, verdicts(schema, paths)))


def compare(program):
    examples, rng = write_examples(), random.Random(1)
    calls = by_inquest(program, examples)
    more = valid(DTD, write_mutants(examples, Path("more"), calls, rng))
    by_trang(examples, "few.rng")
    by_trang([*examples, *sorted(more)], "many.rng")

    tests = write_mutants(examples, Path("tests"), 2000, rng)
    truth = valid(DTD, tests)
    print("| Program | Documents | Calls | Precision | Recall |\n|---|--:|--:|--:|--:|")
    for name, documents, asked, schema in [
        ("Trang", len(examples), 0, "few.rng"),
        ("Trang, with valid mutants", len(examples) + len(more), calls, "many.rng"),
        ("inquest", len(examples), calls, "inquest.rng"),
    ]:
        found = valid(schema, tests)
        shares = (f"{len(found & truth) / len(whole):.3f} |" for whole in (found, truth))
        print(f"| {name} | {documents:,} | {asked:,} |", *shares)


def main(program):
    program = os.path.abspath(program)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compare(program)
        os.chdir("/")


if __name__ == "__main__":
    main(*sys.argv[1:])
