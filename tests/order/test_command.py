"""conflicts --shuffle and reduce --items --shuffle."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

# t3 fails after t17, unless t9 has cleaned up. t20 fails after t25. The list's own order passes.
SUITE = """
for t; do case $t in
    t17) a=1;; t9) a=;; t3) [ -z "$a" ] || exit 1;;
    t25) b=1;; t20) [ -z "$b" ] || exit 1;;
esac; done
"""
BOX = ["--", "sh", "suite.sh"]
BOTH = {"t17\tt3", "t25\tt20"}


@pytest.fixture(autouse=True)
def files(program):
    Path("ids").write_text("".join(f"t{i}\n" for i in range(30)))
    Path("suite.sh").write_text(SUITE)


def test_every_sequence_with_a_command_that_shows_it(inquest):
    done = inquest("conflicts", "ids", "--shuffle", "--report", "report", *BOX)
    assert set(done.stdout.splitlines()) == BOTH
    assert "26 orders expose every victim of a polluter with at most one cleaner" in done.stderr
    report = json.loads(Path("report").read_text())
    assert {"role": "victim", "item": "t3", "after": ["t17"]} in report["result"]["findings"]
    assert [subprocess.call(line, shell=True) for line in report["reproduce"]] == [1, 1]


def test_reduce_prints_one_sequence_in_order(inquest):
    done = inquest("reduce", "--items", "ids", "--shuffle", *BOX)
    assert "\t".join(done.stdout.splitlines()) in BOTH


def test_reduce_has_no_result_if_no_order_fails(inquest):
    Path("ids").write_text("t1\nt2\nt3\n")
    done = inquest("reduce", "--items", "ids", "--shuffle", *BOX, status=3)
    assert "no order failed" in done.stderr and done.stdout == ""
    assert inquest("conflicts", "ids", "--shuffle", *BOX).stdout == ""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sequence", sorted(BOTH))
def test_a_named_victim_among_other_failures(inquest, sequence, seed):
    victim = sequence.split("\t")[1]
    done = inquest("conflicts", "ids", "--shuffle", "--victim", victim, "--seed", seed, *BOX)
    assert done.stdout == sequence + "\n"


def test_a_named_victim_that_needs_another(inquest):
    Path("suite.sh").write_text(
        'for t; do case $t in t8) a=1;; t5) [ "$a" ] || exit 1;; esac; done'
    )
    done = inquest("conflicts", "ids", "--shuffle", "--victim", "t5", *BOX)
    assert done.stdout == "t8\tt5\n" and "fails alone, and 1 sequence makes it pass" in done.stderr


def test_workers_and_launchers_keep_the_order(inquest, program):
    Path("worker.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    q = json.loads(line)\n"
        "    fails = [t for t in q['items'] if t in ('t3', 't17')] == ['t17', 't3']\n"
        "    print(json.dumps({'id': q['id'], 'answer': fails}), flush=True)\n"
    )
    worker = ["--worker", "--", sys.executable, "worker.py"]
    assert inquest("conflicts", "ids", "--shuffle", *worker).stdout == "t17\tt3\n"
    for box in (["--launcher", "env", "-j", 2, *BOX], ["--worker", "--", program, "serve", *BOX]):
        assert set(inquest("conflicts", "ids", "--shuffle", *box).stdout.splitlines()) == BOTH


def test_a_journal_keeps_the_order(inquest):
    command = ["conflicts", "ids", "--shuffle", "--report", "report", "--journal"]
    inquest(*command, "first", "--budget", 9, *BOX, status=4)
    assert set(inquest(*command, "first", *BOX).stdout.splitlines()) == BOTH
    Path("lines").write_text(inquest("journal", "export", "first").stdout)
    inquest("journal", "import", "second", "lines")
    assert set(inquest(*command, "second", "--trust-journal", *BOX).stdout.splitlines()) == BOTH
    assert json.loads(Path("report").read_text())["questions"] == 0


def test_a_sheet_keeps_the_order(program):
    Path("ids").write_text("t3\nt9\nt17\nt18\n")
    command = [program, "conflicts", "ids", "--shuffle", "--sheet", "sheet.csv"]
    while (done := subprocess.run(command, capture_output=True, text=True)).returncode == 4:
        with open("sheet.csv", encoding="utf-8-sig") as file:
            head, *rows = csv.reader(file)
        for row in rows:
            items = [
                cell for name, cell in zip(head, row, strict=False) if name.startswith("items")
            ]
            row[2] = row[2] or ("yes" if subprocess.call(["sh", "suite.sh", *items]) else "no")
        with open("sheet.csv", "w") as file:
            csv.writer(file).writerows([head, *rows])
    assert done.stdout == "t17\tt3\n", done.stderr


def test_a_simulation(inquest):
    Path("known").write_bytes(b"\xef\xbb\xbft29\tt4\tt11\r\nt7\r\n")
    done = inquest("conflicts", "ids", "--shuffle", "--simulate", "known")
    assert set(done.stdout.splitlines()) == {"t29\tt4\tt11", "t7"}


@pytest.mark.parametrize("box", [["false"], ["sh", "-c", "exit 0"], ["sh", "-c", ": $1; exit 125"]])
def test_a_dead_black_box_gives_no_result(inquest, box):
    assert inquest("conflicts", "ids", "--shuffle", "--", *box, status=3).stdout == ""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--victim", "t3"], "--victim needs --shuffle"),
        (["--shuffle", "--victim", "t99"], "'t99' is not among the items"),
        (["--shuffle", "--masked"], "--masked does not go with --shuffle"),
    ],
)
def test_options_that_do_not_apply(inquest, options, words):
    assert words in inquest("conflicts", "ids", *options, *BOX, status=2).stderr
