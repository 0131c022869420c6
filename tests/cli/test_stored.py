"""Journals and sheets that version 0.1.0 wrote open whole, and all their answers are reused.

Run as a script, with that version first on the PATH, this writes the files of stored/0.1.0."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

STORED = Path(__file__).resolve().parent / "stored" / "0.1.0"

FILES = {
    "items": "".join(f"{name}\n" for name in "abcdefgh"),
    "tree.nwk": "((a:1,b:2):1,(c:1,(d:2,e:1):2):1,((f:1,g:3):1,h:2):2);",
    "hidden.tsv": "b\tg\nd\te\n",
    "net.edges": "a b\nb c\nb g\nd e\nf h\n",
    "wires": "x\ny\nz\n",
    "net.bnet": "x, 0\ny, !x\nz, x | y\n",
    "alphabet": "nil/0\na/1\n",
    "even": "start N1\nN1[] -> a(N2[])\nN1[] -> nil\nN2[] -> a(N1[])\n",
    "list.xml": '<list kind="a"><item>one</item></list>',
    "list.py": """
import json, re, sys
for question in map(json.loads, sys.stdin):
    valid = re.fullmatch('<list kind="a">(<item>one</item>)+</list>', question["graph"])
    print(json.dumps({"id": question["id"], "answer": bool(valid)}), flush=True)
""",
}

# The command, the kind of its questions, and the file that answers them.
CASES = {
    "tree": ("tree items", "distance", "tree.nwk"),
    "tree-exact": ("tree items --exact", "distance", "tree.nwk"),
    "conflicts": ("conflicts items", "any", "hidden.tsv"),
    "graph-any": ("graph items --ask any", "any", "net.edges"),
    "graph-count": ("graph items --ask count", "count", "net.edges"),
    "graph-distance": ("graph items --ask distance", "distance", "net.edges"),
    "partition": ("partition items --ask count", "count", "net.edges"),
    "verify": ("verify net.edges --ask count --error 0.01", "count", "net.edges"),
    "circuit": ("circuit learn wires --observe z", "inject", "net.bnet"),
    "grammar": ("grammar learn --alphabet alphabet", "member", "even"),
}
WHOLLY_REUSED = list(CASES)

# XML is now learned by other questions, so only the start of a run is stored.
CASES["xml"] = ("grammar learn --examples list.xml --question-format xml", "member", "list.py")
XML_ANSWERS = 16


def server(case):
    _, ask, truth = CASES[case]
    if case == "xml":
        return ["python3", truth]
    return ["inquest", "serve", *["items"] * (ask == "any"), "--simulate", truth]


def learn(case, *options):
    """The finished process, and its report."""
    command = ["inquest", *CASES[case][0].split(), "--report", "report", *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode in (0, 4), done.stderr
    return done, json.loads(Path("report").read_text())


def with_journal(case, path, *options):
    return learn(case, "--journal", path, *options, "--worker", "--", *server(case))


def read_sheet():
    return list(csv.reader(Path("sheet.csv").read_text(encoding="utf-8-sig").splitlines()))


def fill_sheet(case):
    ask, rows = CASES[case][1], read_sheet()
    open_rows = [row for row in rows if row[0].startswith("q") and not row[2]]
    lines = ""
    for number, row in enumerate(open_rows):
        cells = [cell for cell in row[4:] if cell]
        question = {"id": number, "ask": ask}
        if ask == "inject":
            question["fixed"] = {cell[0]: int(cell[2:]) for cell in cells}
        else:
            question.update({"graph": cells[0]} if ask == "member" else {"items": cells})
        lines += json.dumps(question) + "\n"
    replies = subprocess.check_output(server(case), input=lines, text=True).splitlines()
    for reply in map(json.loads, replies):
        open_rows[reply["id"]][2] = "NA" if reply["answer"] is None else str(reply["answer"])
    with open("sheet.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


@pytest.fixture(autouse=True)
def folder(program, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(program).parent), prepend=os.pathsep)
    for name, text in FILES.items():
        Path(name).write_text(text)


def restore(case, stage):
    """Makes the journal old.db, and gives the number of its answers."""
    with closing(sqlite3.connect("old.db")) as database:
        database.executescript((STORED / f"{case}-{stage}.sql").read_text())
        return database.execute("SELECT count(*) FROM answers").fetchone()[0]


def is_finished_check(case, stage):
    """A verification never approves on the answers of a finished one."""
    return (case, stage) == ("verify", "whole")


def expected(case):
    return (STORED / f"{case}.out").read_text()


def result(case, done):
    """Only the first line of a verification is its result; the second explains it."""
    return done.stdout.splitlines(keepends=True)[0] if case == "verify" else done.stdout


@pytest.mark.parametrize("stage", ["half", "whole"])
@pytest.mark.parametrize("case", WHOLLY_REUSED)
def test_a_journal(inquest, case, stage):
    size = restore(case, stage)
    listed = inquest("journal", "old.db").stdout
    assert size > 0 and sum(line[:1].isdigit() for line in listed.splitlines()) == size

    done, report = with_journal(case, "old.db")
    assert (done.returncode, result(case, done)) == (0, expected(case))
    assert report["reused"] == (0 if is_finished_check(case, stage) else size)


@pytest.mark.parametrize("stage", ["half", "whole"])
@pytest.mark.parametrize("case", WHOLLY_REUSED)
def test_a_sheet(case, stage):
    shutil.copy(STORED / f"{case}-{stage}.csv", "sheet.csv")
    old = [row for row in read_sheet() if row[0].startswith("q")]
    for _ in range(50):
        fill_sheet(case)
        done, report = learn(case, "--sheet", "sheet.csv")
        if done.returncode == 0:
            break
    assert (done.returncode, result(case, done)) == (0, expected(case))

    # The last run counts each row that it took an answer from.
    rows = [row for row in read_sheet() if row[0].startswith("q")]
    assert [row[0] for row in rows[: len(old)]] == [row[0] for row in old]
    assert report["questions"] == len(rows) - (len(old) if is_finished_check(case, stage) else 0)


@pytest.mark.parametrize("options", [[], ["--elements-only"]])
def test_a_journal_about_xml_goes_on_with_its_worker(inquest, options):
    assert restore("xml", "half") == XML_ANSWERS
    done, report = with_journal("xml", "old.db", *options)
    assert done.returncode == 0 and report["reused"] >= XML_ANSWERS / 2
    assert (done.stdout == expected("xml")) == bool(options)
    inquest("grammar", "diff", "-", STORED / "xml.out", input=done.stdout)


def test_a_sheet_about_xml_goes_on():
    shutil.copy(STORED / "xml-half.csv", "sheet.csv")
    fill_sheet("xml")
    old = read_sheet()
    done, report = learn("xml", "--sheet", "sheet.csv")
    new = read_sheet()
    assert done.returncode == 4 and report["questions"] > 0 and len(new) > len(old)
    assert [(row[0], row[4]) for row in new[: len(old)]] == [(row[0], row[4]) for row in old]


def dump(path, target):
    with closing(sqlite3.connect(path)) as database:
        lines = [line.replace(",Inf,", ",1e999,") for line in database.iterdump()]
        for name in ("application_id", "user_version"):
            lines.append(f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};")
    target.write_text("\n".join(lines) + "\n")


def record(case):
    for name, text in FILES.items():
        Path(name).write_text(text)
    plan = ["--seed", 7, "--round", 4]
    done, report = with_journal(case, "whole.db", *plan)
    (STORED / f"{case}.out").write_text(result(case, done))
    is_whole = case in WHOLLY_REUSED
    half = report["questions"] // 2 if is_whole else XML_ANSWERS
    with_journal(case, "half.db", *plan, "--budget", half)
    for stage in ("half", "whole")[: 1 + is_whole]:
        dump(f"{stage}.db", STORED / f"{case}-{stage}.sql")

    sheets = []
    while learn(case, *plan, "--sheet", "sheet.csv")[0].returncode:
        sheets.append(Path("sheet.csv").read_bytes())
        fill_sheet(case)
    (STORED / f"{case}-half.csv").write_bytes(sheets[len(sheets) // 2 if is_whole else 4])
    if is_whole:
        shutil.copy("sheet.csv", STORED / f"{case}-whole.csv")


if __name__ == "__main__":
    for each in CASES:
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            record(each)
