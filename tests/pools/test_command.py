"""--rounds, on the command line and in Python."""

import csv
import itertools
import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

ITEMS = [f"p{number}" for number in range(24)]
PAIRS = [("p1", "p5"), ("p1", "p9"), ("p2", "p20"), ("p7", "p8"), ("p11", "p23"), ("p12", "p13")]
LINES = "".join(f"{a}\t{b}\n" for a, b in PAIRS)


@pytest.fixture
def world(program):
    Path("items").write_text("\n".join(ITEMS))
    Path("pairs").write_text(LINES)


def holds(pool, conflicts=PAIRS):
    return any(set(conflict) <= set(pool) for conflict in conflicts)


def read_rows(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def fill(answer=holds):
    """Answers the open rows of the sheet, and returns their pools."""
    rows, pools = read_rows("sheet.csv"), []
    for row in rows:
        if not row["fails"]:
            pools.append([row[key] for key in row if key.startswith("items") and row[key]])
            row["fails"] = "yes" if answer(pools[-1]) else "no"
    with open("sheet.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return pools


def report():
    return json.loads(Path("report.json").read_text())


def test_the_example(program, root):
    folder = root / "examples/pools"
    environment = {**os.environ, "PYTHON": sys.executable}
    done = subprocess.run(
        [folder / "demo.sh", program], capture_output=True, text=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    primers = dict(line.split("\t") for line in (folder / "primers.txt").read_text().splitlines())
    paired = {
        name: text[::-1].translate(str.maketrans("ACGT", "TGCA"))[:6]
        for name, text in primers.items()
    }
    alone = [name for name in primers if paired[name] in primers[name]]
    dimers = alone + [
        f"{a}\t{b}"
        for a, b in itertools.combinations([name for name in primers if name not in alone], 2)
        if paired[a] in primers[b] or paired[b] in primers[a]
    ]
    assert done.stdout.splitlines() == dimers

    rows = read_rows("plates.csv")
    first, total = re.search(
        r"first round has (\d+) pools; expect about (\d+)", done.stderr
    ).groups()
    assert sum(row["round"] == "1" for row in rows) == int(first) <= int(total)
    assert done.stderr.count("first round") == 1
    assert max(int(row["round"]) for row in rows) <= 3 and "items 17" not in rows[0]
    found = [row for row in read_rows("probabilities.csv") if row["found"] == "yes"]
    assert [f"{row['item']}\t{row['partner']}".strip() for row in found] == dimers


def test_doubt_is_named_and_one_more_round_reuses_the_sheet(inquest, world):
    words = ["conflicts", "items", "--expect", 1, "--sheet", "sheet.csv", "--report", "report.json"]
    inquest(*words, "--rounds", 1, status=4)
    many = [*PAIRS, *((f"p{i}", f"p{i + 3}") for i in range(10, 20))]
    asked = len(fill(lambda pool: holds(pool, many)))
    done = inquest(*words, "--rounds", 1, status=4)
    said = report()
    assert (said["verdict"], said["rounds"], len(read_rows("sheet.csv"))) == ("doubtful", 1, asked)
    assert " + ".join(said["result"]["doubtful"][0]["items"]) in done.stderr
    assert f"one more would take {said['next_round']} pools" in done.stderr

    _, *again = shlex.split(done.stderr.splitlines()[-1].partition("to go on: ")[2])
    assert again[again.index("--rounds") + 1] == "2"
    inquest(*again, status=4)
    assert len(fill(lambda pool: holds(pool, many))) == said["next_round"]
    rows = {frozenset(line.split("\t")) for line in inquest(*again).stdout.splitlines()}
    assert rows == set(map(frozenset, many))


def test_a_journal_keeps_its_plan(inquest, world):
    words = [
        "conflicts",
        "items",
        "--simulate",
        "pairs",
        "--journal",
        "j.db",
        "--report",
        "report.json",
    ]
    assert inquest(*words, "--rounds", 2).stdout == LINES
    first = report()
    assert inquest(*words, "--rounds", 7).stdout == LINES
    assert (report()["questions"], report()["reused"]) == (0, first["questions"])


@pytest.mark.parametrize("ask", ["any", "count"])
@pytest.mark.parametrize("rounds", [1, 3])
def test_a_graph_goes_on_to_networkx(inquest, world, ask, rounds):
    inquest(
        *["graph", "items", "--ask", ask, "--simulate", "pairs", "--rounds", rounds, "--expect", 6],
        *["--max-items", 8, "-o", "out.graphml", "--report", "report.json", "--html", "page.html"],
    )
    assert {frozenset(edge) for edge in networkx.read_graphml("out.graphml").edges} == set(
        map(frozenset, PAIRS)
    )
    assert report()["rounds"] <= rounds
    assert [chance > 0.95 for chance in report()["result"]["probabilities"]] == [True] * len(PAIRS)
    assert '"probabilities"' in Path("page.html").read_text()


def test_single_items_are_cheap(inquest):
    Path("items").write_text("\n".join(f"s{number}" for number in range(1000)))
    Path("bad").write_text("s17\ns500\ns501\ns999\n")
    done = inquest(
        "conflicts",
        "items",
        "--simulate",
        "bad",
        "--size",
        1,
        "--rounds",
        3,
        "--report",
        "report.json",
    )
    assert done.stdout == Path("bad").read_text()
    assert report()["questions"] < 200
    assert report()["result"]["drop"] == done.stdout.split()


@pytest.mark.parametrize(
    "script, words",
    [
        ('test "$#" -lt 0', "even to a pool without items"),
        ("true", "never reads its arguments"),
        ('echo "$#: no licence" >&2', "no licence"),
        ('exit 125 # "$@"', "could not tell"),
    ],
)
def test_a_dead_black_box(inquest, world, script, words):
    Path("box.sh").write_text(f"#!/bin/sh\n{script}\n")
    Path("box.sh").chmod(0o700)
    done = inquest("conflicts", "items", "--size", 1, "--rounds", 2, "--", "./box.sh", status=3)
    assert words in done.stderr and done.stdout == ""


def test_a_coin_gives_no_result(inquest, world):
    coin = random.Random(1)
    words = ["conflicts", "items", "--rounds", 2, "--sheet", "sheet.csv"]
    inquest(*words, status=4)
    fill(lambda _: coin.random() < 0.5)
    assert "too erratic" in inquest(*words, status=3).stderr


@pytest.mark.parametrize(
    "words, complaint",
    [
        ("conflicts items --rounds 2 --size 3", "--size is 1 or 2"),
        ("conflicts items --rounds 2 --first", "--first does not go with --rounds"),
        ("conflicts items --rounds 2 --round 9", "--round does not go with --rounds"),
        ("conflicts items --rounds 2 --max-items 1", "cannot show a pair"),
        ("conflicts items --expect 2", "--expect needs --rounds"),
        ("graph items --ask distance --rounds 2", "--ask any or --ask count"),
        ("graph items --ask count --rounds 2 --degrees", "--degrees does not go with"),
    ],
)
def test_options_that_do_not_apply(inquest, world, words, complaint):
    assert complaint in inquest(*words.split(), "--sheet", "sheet.csv", status=2).stderr
    assert not Path("sheet.csv").exists()


def test_python(library):
    found = library.conflicts(ITEMS, holds, rounds=3, max_items=8)
    assert found.conflicts == PAIRS and found.cost.rounds <= 3
    assert min(found.probabilities) > 0.95 and not found.doubtful
    assert len(found.drop) == 5 and not holds(set(ITEMS) - set(found.drop))

    def count(pool):
        return sum(set(pair) <= set(pool) for pair in PAIRS) + 2 * ("p3" in pool)

    graph = library.graph(ITEMS, count, ask="count", rounds=2)
    assert dict(zip(graph.edges, graph.weights, strict=True)) == {
        **dict.fromkeys(PAIRS, 1),
        ("p3", "p3"): 2,
    }
    with pytest.raises(library.BadInput, match="first does not go with rounds"):
        library.conflicts(ITEMS, holds, rounds=3, first=True)


def test_doubt_in_python(library):
    ring = list(itertools.pairwise(ITEMS))
    with pytest.raises(library.BudgetSpent, match=r"one more would take .* \(rounds=\)") as spent:
        library.graph(ITEMS, lambda pool: holds(pool, ring), ask="any", rounds=1, expect=1)
    result = spent.value.result
    assert result.verdict == "doubtful" and result.doubtful and result.next_round > 0


def test_a_larger_conflict_is_not_taken_for_errors(inquest, world):
    Path("triple").write_text("p1\tp2\tp3\n")
    words = ["conflicts", "items", "--simulate", "triple", "--rounds", 9, "--expect", 2]
    assert "other reasons than an item or a pair" in inquest(*words, status=3).stderr


def test_max_items_in_python(library):
    sizes = set()

    def box(pool):
        sizes.add(len(pool))
        return holds(pool)

    assert library.graph(ITEMS, box, ask="any", max_items=5).edges == PAIRS
    assert len(library.partition(ITEMS, box, ask="any", max_items=5).components) == 18
    assert library.verify(PAIRS, box, ask="any", vertices=ITEMS, max_items=5)
    assert max(sizes) == 5


def change_rows(change):
    rows = change(read_rows("sheet.csv"))
    with open("sheet.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def misread_first_round(inquest, words, conflicts=PAIRS):
    inquest(*words, status=4)
    wells = itertools.count()
    fill(lambda pool: holds(pool, conflicts) != (next(wells) in (5, 9, 14)))
    inquest(*words, status=4)


PLATES = ["conflicts", "items", "--rounds", 3, "--sheet", "sheet.csv", "--report", "report.json"]


@pytest.mark.parametrize("rounds_done", [1, 2, 3])
def test_a_corrected_reading_wastes_no_plate(inquest, world, rounds_done):
    many = [*PAIRS, *((f"p{i}", f"p{i + 3}") for i in range(10, 20))]

    def correct_and_sort(rows):
        for row in rows:
            row["fails"] = row["fails"] and ("yes" if holds(row.values(), many) else "no")
        return rows[::-1]

    words = [*PLATES, "--expect", 4]
    misread_first_round(inquest, words, many)
    for done in range(1, 4):
        if done == rounds_done:
            change_rows(correct_and_sort)
            size = len(read_rows("sheet.csv"))
            inquest(*words, status=None)
            assert len(read_rows("sheet.csv")) == size
        fill(lambda pool: holds(pool, many))
        found = inquest(*words, status=4 if done == 1 else 0).stdout
    assert {tuple(line.split("\t")) for line in found.splitlines()} == set(many)
    said = report()
    assert (said["questions"], said["rounds_used"]) == (len(read_rows("sheet.csv")), 3)
    assert said["answers_wrong"] == 0


def test_other_options_and_items_keep_the_answers(inquest, world):
    misread_first_round(inquest, [*PLATES, "--expect", 2])
    done = [row for row in read_rows("sheet.csv") if row["fails"]]
    Path("items").write_text("\n".join([*ITEMS, "late"]))
    words = [*PLATES, "--max-items", 4]
    assert "delete all open rows" in inquest(*words, status=4).stderr
    change_rows(lambda rows: [row for row in rows if row["fails"]])
    for _ in range(2):
        assert "open rows" not in inquest(*words, status=4).stderr
        pools = fill(lambda pool: holds(pool, [*PAIRS, ("p3", "late")]))
        assert max(map(len, pools)) <= 4
        done += pools
    assert set(inquest(*words).stdout.splitlines()) == {*LINES.splitlines(), "p3\tlate"}
    assert report()["questions"] == len(done)


def test_a_first_round_without_answers_is_laid_out_afresh(inquest, world):
    inquest(*PLATES, status=4)
    said = inquest(*PLATES, "--expect", 1, status=4).stderr
    Path("sheet.csv").unlink()
    inquest(*PLATES, "--expect", 1, status=4)
    assert f"awaits {len(read_rows('sheet.csv'))} answers" in said


def test_rows_of_a_renamed_item_are_not_dropped_in_silence(inquest, world):
    misread_first_round(inquest, PLATES)
    lost = sum("p0" in row.values() for row in read_rows("sheet.csv") if row["fails"])
    Path("items").write_text("\n".join(["first", *ITEMS[1:]]))
    assert f"{lost} answered rows have not been used" in inquest(*PLATES, status=4).stderr
