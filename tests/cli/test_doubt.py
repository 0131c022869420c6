"""Once a black box that died is mended, the run goes on from its last good answers."""

import csv
import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

HOSTS = range(30)
PATH = "".join(f"{host}\t{host + 1}\n" for host in HOSTS[:-1])
LEARN = ["graph", "items", "--ask", "distance", "--report", "report"]
HOPS = 'echo >> asked; d=$(($1 - $2)); echo "${d#-}"'


@pytest.fixture(autouse=True)
def hosts(program):
    Path("items").write_text("".join(f"{host}\n" for host in HOSTS))


def report():
    return json.loads(Path("report").read_text())


@pytest.mark.parametrize("options", [[], ["-j2", "--round", 8], ["--launcher", "env"]])
@pytest.mark.parametrize("good", [0, 40])
def test_the_printed_command_asks_the_answers_in_doubt_again(inquest, options, good):
    dies = f'[ "$(cat asked | wc -l)" -lt {good} ] || {{ echo no licence >&2; exit 0; }}'
    Path("hops.sh").write_text(f"{dies}; {HOPS}")
    done = inquest(*LEARN, *options, "--", "sh", "hops.sh", status=3)
    assert "in doubt" in done.stderr and "no licence" in done.stderr
    kept = report()["questions"] - report()["answers_in_doubt"]
    assert good - 8 <= kept <= good + 1

    Path("hops.sh").write_text(HOPS)
    resume = shlex.split(done.stderr.partition("to go on: ")[2])[1:]
    done = inquest(resume[0], "--trust-journal", *resume[1:])
    assert done.stdout.split() == PATH.split()
    assert (report()["reused"], report()["answers_wrong"]) == (kept, 0)


def test_a_sheet_is_told_which_rows_to_redo(program):
    def fill(answer):
        rows = list(csv.reader(Path("sheet.csv").read_text(encoding="utf-8-sig").splitlines()))
        for row in rows[1:]:
            hosts = [int(cell.strip("'")) for cell in row[4:6]]
            row[2] = answer(int(row[0][1:].partition("-")[0]), abs(hosts[0] - hosts[1]), row[2])
        with open("sheet.csv", "w", newline="") as file:
            csv.writer(file).writerows(rows)

    def work_through(answer):
        command = [program, *LEARN, "--sheet", "sheet.csv"]
        while (done := subprocess.run(command, capture_output=True, text=True)).returncode == 4:
            fill(answer)
        return done

    done = work_through(lambda row, hops, _: hops if row <= 40 else "NA")
    first, last = map(int, re.search(r"redo .*: q(\d+) to q(\d+)\n", done.stderr).groups())
    assert (done.returncode, first) == (3, 41)
    fill(lambda row, _, old: "" if first <= row <= last else old)
    done = work_through(lambda _, hops, old: old or hops)
    assert done.stdout.split() == PATH.split() and report()["answers_wrong"] == 0
