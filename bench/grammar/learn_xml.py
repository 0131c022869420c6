"""Learns a schema from documents and libxml2, and judges the result with xmllint.

    learn_xml.py INQUEST SCHEMA EXAMPLE... [--count N] [--keep FOLDER]

SCHEMA is a .dtd, .xsd or .rng file. The grammar and its two exports are compared with it on mutated
examples, and it is given samples of the grammar. Needs the Debian package libxml2-utils.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "grammar"))
from documents import verdicts, worker, write_mutants


def score(name, truth, found, paths):
    wrong = [path for path, a, b in zip(paths, truth, found, strict=True) if a != b]
    hits = sum(map(min, truth, found))
    precision, recall = hits / max(1, sum(found)), hits / max(1, sum(truth))
    print(f"{name}: precision {precision:.3f}, recall {recall:.3f}", *wrong[:3])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inquest")
    parser.add_argument("schema")
    parser.add_argument("examples", nargs="+")
    parser.add_argument("--keep", help="a new folder for the files that are made")
    parser.add_argument("--count", type=int, default=2000, help="of mutants")
    arguments = parser.parse_args()

    def run(*words, check=True):
        command = [arguments.inquest, "grammar", *words]
        return subprocess.run(command, check=check, stdout=subprocess.PIPE, text=True).stdout

    with tempfile.TemporaryDirectory() as name:
        folder = Path(arguments.keep or name)
        folder.mkdir(exist_ok=True)
        learned, report = folder / "learned", folder / "report"
        files = ["-o", learned, "--report", report, "--journal", folder / "journal"]
        run("learn", *files, "--examples", *arguments.examples, *worker(arguments.schema))
        count = arguments.count
        paths = write_mutants(arguments.examples, folder / "mutants", count, random.Random(0))
        truth = verdicts(arguments.schema, paths)
        calls = json.loads(report.read_text())["questions"]
        print(f"{calls:,} calls; {sum(truth)} of {len(paths)} mutants are valid")
        lines = run("parse", learned, *paths, check=False).splitlines()
        score("grammar", truth, [line.split("\t")[1] == "accepted" for line in lines], paths)
        for kind in ("rng", "dtd"):
            (folder / f"learned.{kind}").write_text(run("convert", learned, "--format", kind))
            score(kind, truth, verdicts(folder / f"learned.{kind}", paths), paths)
        run("sample", learned, "--count", str(count // 10), "--folder", folder / "samples")
        valid = verdicts(arguments.schema, sorted(map(str, (folder / "samples").iterdir())))
        print(f"{sum(valid)} of {len(valid)} samples are valid")


if __name__ == "__main__":
    main()
