"""A sheet's open questions as a pipetting list."""

import csv
from collections import defaultdict
from pathlib import Path

import pytest

LEARN = ["conflicts", "items", "--sheet", "sheet.csv", "--pipetting", "list.csv"]


def rows_of(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def wells():
    held = defaultdict(set)
    for row in rows_of("list.csv"):
        held[row["plate"], row["well"]] |= {row["item"]} - {""}
    return held


def enter(readings):
    rows = rows_of("sheet.csv")
    for row in rows:
        row["fails"] = readings.get((row["plate"], row["well"]), row["fails"])
    with open("sheet.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(reversed(rows))


def test_plates_made_from_the_list_give_the_result(inquest, world):
    used = set()
    while (done := inquest(*LEARN, "--wells", 6, status=None)).returncode == 4:
        held = wells()
        assert not {plate for plate, _ in held} & used
        assert {well for _, well in held} <= {"A1", "B1", "A2", "B2", "A3", "B3"}
        used |= {plate for plate, _ in held}
        enter({well: "yes" if world.fails(items) else "no" for well, items in held.items()})
    assert (done.returncode, done.stdout) == (0, world.result)


def test_a_pool_keeps_its_well(inquest, world):
    while len(first := wells() if Path("list.csv").exists() else {}) < 2:
        if first:
            enter({well: "yes" if world.fails(items) else "no" for well, items in first.items()})
        inquest(*LEARN, status=4)
    well, next_well = list(first)[:2]
    assert (well[1], next_well[1]) == ("A1", "B1")
    enter({well: "yes" if world.fails(first.pop(well)) else "no"})
    inquest(*LEARN, status=4)
    assert wells() == first


def test_the_list_has_the_items_fields_as_text(inquest):
    Path("items").write_text('=1+1\tstock, 2\tA1\n"b"\n')
    inquest(*LEARN, status=4)
    found = {(row["item"], row["field 1"], row["field 2"]) for row in rows_of("list.csv")}
    assert found - {("", "", "")} == {("'=1+1", "stock, 2", "A1"), ('"b"', "", "")}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--pipetting", "list.csv", "--", "true"], "needs a sheet"),
        (["--sheet", "sheet.csv", "--wells", 96], "only a pipetting list"),
        ([*LEARN[2:], "--wells", 100], "96 or 384"),
        (["--sheet", "sheet.csv", "--pipetting", "sheet.csv"], "the same file"),
        (["--sheet", "sheet.csv", "--pipetting", "items"], "overwrite"),
    ],
)
def test_misuse_is_refused(inquest, world, words, message):
    assert message in inquest("conflicts", "items", *words, status=2).stderr
    assert not Path("sheet.csv").exists()
