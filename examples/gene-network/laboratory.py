"""Usage: laboratory.py PROGRAM MODEL SHEET

Plays the laboratory: fills in the sheet's open rows from MODEL, and misreads one gene in fifty."""

import csv
import random
import subprocess
import sys

UNREADABLE = {"EGF", "damage"}


def main(program: str, model: str, path: str) -> None:
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    command = [program, "circuit", "predict", model, "--experiments", path]
    outcomes = csv.DictReader(subprocess.check_output(command, text=True).splitlines())
    for row, outcome in zip(rows, outcomes, strict=True):
        chance = random.Random(row["id"])
        for gene, level in outcome.items():
            column = f"value of {gene}"
            if column in row and not row[column] and gene not in UNREADABLE:
                is_wrong = level != "NA" and chance.random() < 0.02
                row[column] = str(1 - int(level)) if is_wrong else level
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, [*rows[0]])
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
