"""Usage: judge.py GROUPS SHEET

Stands in for a person: fills in the sheet's open rows, and is wrong about the pair b1 and b3."""

import csv
import sys
from pathlib import Path


def main(groups_path: str, path: str) -> None:
    groups = [set(line.split()) for line in Path(groups_path).read_text().splitlines()]
    groups.append({"b1", "b3"})
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        pair = {row["items"], row["items 2"] or row["items"]}
        is_same = len(pair) == 1 or any(pair <= group for group in groups)
        row["same"] = row["same"] or ("yes" if is_same else "no")
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
