"""Stands in for a laboratory: fills in the open rows of a sheet of multiplex PCRs.

A pool fails if the last six bases of one primer can pair with another, or with itself. One
reading in fifty is wrong. The primers are random sequences. Usage: laboratory.py PRIMERS SHEET
"""

import csv
import random
import sys
from itertools import product
from pathlib import Path

TAIL = 6
ERROR_RATE = 0.02


def binds(primer: str, other: str) -> bool:
    return primer[: -TAIL - 1 : -1].translate(str.maketrans("ACGT", "TGCA")) in other


def main() -> None:
    primers = dict(line.split("\t") for line in Path(sys.argv[1]).read_text().splitlines())
    with open(sys.argv[2], newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        if not row["fails"]:
            pool = [primers[row[key]] for key in row if key.startswith("items") and row[key]]
            fails = any(binds(*pair) for pair in product(pool, repeat=2))
            misread = random.Random(row["id"]).random() < ERROR_RATE
            row["fails"] = "yes" if fails != misread else "no"
    with open(sys.argv[2], "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
