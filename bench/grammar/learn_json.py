"""Learns schemas from documents and python-jsonschema, and judges the results with that validator.

    learn_json.py INQUEST [SCHEMA EXAMPLE...] [--count N] [--seed N] [--keep FOLDER]

Without a schema it takes those that Debian's iso-codes, cmake-data and python3-jsonschema
ship. The exported schema is compared with the true one on mutated examples, and
the true one is given samples of the grammar. Prints the rows of a table.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "grammar"))
from json_documents import mutants, validator, worker, write_lines

ISO = Path("/usr/share/iso-codes/json")


def load(path):
    return json.loads(Path(path).read_text())


def shipped_cases():
    """Gives names, schemas, examples, and the documents whose mutants judge the result."""
    for name in ("3166-1", "3166-3", "4217", "639-3", "15924"):
        whole = load(ISO / f"iso_{name}.json")
        pairs = [{name: random.Random(i).sample(whole[name], 2)} for i in range(200)]
        yield f"ISO {name}", load(ISO / f"schema-{name}.json"), [whole], pairs
    for path in sorted(Path("/usr/share").glob("cmake-*/Help/manual/presets"))[-1:]:
        examples = [load(path / "example.json")]
        yield "CMake presets", load(path / "schema.json"), examples, examples
    examples = [load(path) for path in sorted(ISO.glob("schema-*.json"))]
    yield "JSON Schema draft 4", jsonschema.Draft4Validator.META_SCHEMA, examples, examples


def measure(arguments, folder, name, schema, examples, originals):
    def run(*words):
        command = [arguments.inquest, "grammar", *map(str, words)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    folder.mkdir(parents=True)
    learned, report, path = folder / "learned", folder / "report", folder / "schema.json"
    path.write_text(json.dumps(schema))
    files = ["-o", learned, "--report", report, "--journal", folder / "journal"]
    files += ["--examples", write_lines(folder / "examples.json", examples)]
    run("learn", *files, "--reliable", "--seed", arguments.seed, *worker(path))
    run("convert", learned, "-o", folder / "learned.json", "--format", "json-schema")

    is_valid, is_allowed = validator(schema), validator(load(folder / "learned.json"))
    documents = mutants(originals, arguments.count, random.Random(arguments.seed))
    truth, found = list(map(is_valid, documents)), list(map(is_allowed, documents))
    wrong = [x for x, a, b in zip(documents, truth, found, strict=True) if a != b]
    write_lines(folder / "wrong.json", wrong)
    hits = sum(map(min, truth, found))
    samples = run("sample", learned, "--cover", "--count", 200).splitlines()
    valid = sum(is_valid(json.loads(sample)) for sample in samples)
    doubts = learned.read_text().count("\ndoubt[]")
    print(
        f"| {name} | {load(report)['questions']:,} | {hits / max(1, sum(found)):.3f} "
        f"| {hits / max(1, sum(truth)):.3f} | {valid} of {len(samples)} | {doubts} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inquest")
    parser.add_argument("files", nargs="*", help="a schema and examples")
    parser.add_argument("--keep", help="a new folder for the files that are made")
    parser.add_argument("--count", type=int, default=2000, help="of mutants")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    given = list(map(load, arguments.files))
    cases = [("given", given[0], given[1:], given[1:])] if given else shipped_cases()
    print("| Schema | Calls | Precision | Recall | Valid samples | Doubts |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            measure(arguments, Path(arguments.keep or folder) / case[0], *case)


if __name__ == "__main__":
    main()
