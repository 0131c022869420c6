"""A person at the terminal, or with a spreadsheet."""

import csv
import random
import shutil
import subprocess
from pathlib import Path

import pytest


def read_sheet():
    text = Path("plate.csv").read_text(encoding="utf-8-sig")
    return list(csv.reader(text.splitlines(), delimiter=";" if ";plan" in text else ","))


def save_like_a_spreadsheet(rows, **dialect):
    width = max(map(len, rows))
    with open("plate.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, **dialect).writerows(row + [""] * (width - len(row)) for row in rows)


def work_through(program, arguments, answer, save):
    for _ in range(200):
        command = [program, *arguments, "--sheet", "plate.csv"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 4:
            return done
        rows = read_sheet()
        for row in rows:
            if row[0].startswith("q") and not row[2]:
                row[2] = answer([cell for cell in row[4:] if cell])
        save(rows)
    raise AssertionError("the sheet never ends")


def test_a_sheet_survives_a_spreadsheet(program, world):
    rng = random.Random(1)

    def answer(items):
        return rng.choice(["yes", "Y", "TRUE", "1"] if world.fails(items) else ["no", "FALSE", "0"])

    def save(rows):
        header, *body = [row for row in rows if row[0] != "Plate 7"]
        body = [[*row[:4], "mangled"] for row in body] + [[]]
        rng.shuffle(body)
        save_like_a_spreadsheet([["Plate 7"], header, *body], delimiter=";")

    done = work_through(program, ["conflicts", "items"], answer, save)
    assert (done.returncode, done.stdout) == (0, world.result)
    assert read_sheet()[1][:3] == ["id", "round", "fails"]


def test_a_sheet_outvotes_a_wrong_answer_and_explains_its_repeats(program, world):
    command, said = ["conflicts", "items", "--sheet", "plate.csv"], ""
    for _ in range(200):
        done = subprocess.run([program, *command], capture_output=True, text=True)
        said += done.stderr
        if done.returncode != 4:
            break
        header, *rows = read_sheet()
        for number, row in enumerate(rows):
            row[2] = "yes" if world.fails(row[4:]) != (number == 6) else "no"
        save_like_a_spreadsheet([header, *rows])
    assert (done.returncode, done.stdout) == (0, world.result) and "were outvoted" in done.stderr
    assert "repeats a question" in said and "repeats" not in said.splitlines()[0]


def test_a_sheet_sorted_with_its_header(program, world):
    def answer(items):
        return "yes" if world.fails(items) else "no"

    def save(rows):
        save_like_a_spreadsheet(sorted(rows, reverse=True))

    assert work_through(program, ["conflicts", "items"], answer, save).stdout == world.result
    questions = [row[0].partition("-")[2] for row in read_sheet()]
    assert len(set(questions)) == len(questions)


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_decimal_commas(program, delimiter):
    Path("items").write_text("a\nb\nc\n")
    length = {"a": 0.25, "b": 0.5, "c": 1}

    def answer(pair):
        return str(sum(map(length.get, pair)) if pair[0] != pair[1] else 0).replace(".", ",")

    def save(rows):
        save_like_a_spreadsheet(rows, delimiter=delimiter)

    done = work_through(program, ["tree", "items", "--exact"], answer, save)
    assert "a:0.25" in done.stdout and "b:0.5" in done.stdout


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_names_may_hold_other_delimiters(program, delimiter):
    """A spreadsheet quotes only the cells that hold its own."""
    Path("items").write_text("".join(f"Bacteria;Bacillota, {number}\n" for number in range(4)))

    def save(rows):
        save_like_a_spreadsheet(rows, delimiter=delimiter)

    done = work_through(program, ["tree", "items", "--exact", "--reliable"], lambda _: "2", save)
    assert done.stdout.count("Bacillota") == 4, done.stderr


def test_the_users_columns_are_left_alone(program):
    """Questions grow after a column was added, and the answers are moved to the far right."""
    Path("items").write_text("a\nb\n")
    command = [program, "conflicts", "items", "--sheet", "plate.csv"]
    subprocess.run(command)
    Path("items").write_text("".join(f"-{letter}\n" for letter in "abcdef"))
    for _ in range(50):
        with open("plate.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        assert not any(None in row for row in rows), "a cell has no heading"
        for row in rows:
            assert (row.get("offset") or "") == ("-5" if row["fails"] else "")
            items = {cell for heading, cell in row.items() if heading.startswith("items")}
            row.update(offset="-5", fails="yes" if {"'-b", "'-f"} <= items else "no")
        headings = [*(heading for heading in rows[0] if heading != "fails"), "fails"]
        save_like_a_spreadsheet([headings, *([row[h] for h in headings] for row in rows)])
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 4:
            break
    assert (done.returncode, done.stdout) == (0, "-b\t-f\n")


RISKY_NAMES = ["007", "1E5", "=1+1", "SEPT2", "1/2", "+x", "-O2", "@y", "TRUE", "1.10"]


def names_in_sheet():
    return {cell for row in read_sheet() if row[0].startswith("q") for cell in row[4:] if cell}


def test_names_stay_text_and_are_restored(inquest):
    Path("items").write_text("\n".join([*RISKY_NAMES, "é, 007", "12"]))
    written = {*(f"'{name}" for name in RISKY_NAMES), "é, 007", "12"}
    changes = {"'007": "7", "'1E5": "100000", "'=1+1": "2", "'SEPT2": "2-Sep", "é, 007": "?, 007"}
    title = ["Plate", "", "", "", "1/2", "=A1"]
    for rows_above in ([], [title], []):
        inquest("conflicts", "items", "--sheet", "plate.csv", status=4)
        assert names_in_sheet() == written
        rows = read_sheet()
        changed = [[changes.get(cell, cell.lstrip("'")) for cell in row] for row in rows]
        save_like_a_spreadsheet(rows_above + changed)
    assert rows[0][: len(title)] == title


@pytest.mark.skipif(not shutil.which("ssconvert"), reason="needs Gnumeric")
def test_names_pass_through_a_real_spreadsheet(inquest):
    Path("items").write_text("\n".join(RISKY_NAMES))
    for _ in range(2):
        inquest("conflicts", "items", "--sheet", "plate.csv", status=4)
        subprocess.run(["ssconvert", "plate.csv", "book.xlsx"], check=True)
        subprocess.run(["ssconvert", "book.xlsx", "plate.csv"], check=True)
        assert {name.removeprefix("'") for name in names_in_sheet()} == set(RISKY_NAMES)


@pytest.mark.parametrize(
    ("encoding", "name", "note", "written_as", "shown_as"),
    [
        ("cp1252", "café", "trübe, 5 µl", "cp1252", "caf<U+00E9>"),
        ("shift_jis", "表", "ソース", "shift_jis", "<U+8868>"),
        ("cp1252", "café", "clear", "utf-8-sig", "café"),
        ("utf-16", "café", "trübe", "utf-8-sig", "café"),
    ],
)
def test_a_sheet_in_any_code_page(inquest, encoding, name, note, written_as, shown_as):
    Path("items").write_text(f"a\nb\n{name}\n", encoding="utf-16")
    command = ["tree", "items", "--encoding", "utf-16", "--exact", "--reliable", "--sheet", "s.csv"]

    def answer_all(rows):
        header, *body = rows
        filled = [[*row[:2], "2", *row[3:6], note] for row in body]
        with open("s.csv", "w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows([[*header[:6], "notes"], *filled])

    inquest(*command, status=4)
    answer_all(csv.reader(Path("s.csv").read_text("utf-8-sig").splitlines()))
    said = inquest(*command, status=4).stderr
    rows = list(csv.reader(Path("s.csv").read_text(written_as).splitlines()))
    assert [row[5:] for row in rows[1:]] == [["b", note], [shown_as, note], [shown_as]]
    assert ("as CSV in UTF-8" in said) == (shown_as != name)
    answer_all(rows)
    assert name in inquest(*command).stdout


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda rows: rows[1].__setitem__(2, "maybe"), "plate.csv:2: 'maybe' is no answer"),
        (lambda rows: rows[1].__setitem__(0, "17"), "the id '17' has been changed"),
        (lambda rows: rows.append([*rows[1][:2], "no", *rows[1][3:]]), "another answer"),
        (lambda rows: rows[0].__setitem__(2, "result"), "no column 'fails'"),
        (lambda rows: rows.pop(0), "not a sheet"),
    ],
)
def test_a_spoilt_sheet_is_explained_and_left_alone(inquest, world, spoil, words):
    inquest("conflicts", "items", "--sheet", "plate.csv", status=4)
    rows = read_sheet()
    rows[1][2] = "yes"
    spoil(rows)
    save_like_a_spreadsheet(rows)
    before = Path("plate.csv").read_bytes()
    assert words in inquest("conflicts", "items", "--sheet", "plate.csv", status=2).stderr
    assert Path("plate.csv").read_bytes() == before


def test_a_check_on_a_sheet_starts_afresh_once_finished(inquest, program):
    Path("map").write_text("a b\nc d\n")
    check = ["verify", "map", "--ask", "count"]

    def count(items):
        return str(({"a", "b"} <= set(items)) + ({"c", "d"} <= set(items)))

    assert work_through(program, check, count, save_like_a_spreadsheet).returncode == 0
    inquest(*check, "--sheet", "plate.csv", status=4)


def test_format_1_still_opens(inquest, root):
    Path("items").write_text("a\nb\nc\n")
    Path("plate.csv").write_bytes((root / "tests/cli/stored/sheet-1.csv").read_bytes())
    assert "c:3" in inquest("tree", "items", "--exact", "--reliable", "--sheet", "plate.csv").stdout


def test_a_person_can_take_an_answer_back(inquest):
    Path("items").write_text("a\nb\n")
    command = ["graph", "items", "--ask", "count", "--interactive", "--journal", "j"]
    done = inquest(*command, "--budget", 1, input="u\nmany\nq\n", status=4)
    assert "no answer to take back" in done.stderr and "'many' is no answer" in done.stderr
    Path("items").write_text("a\nb\nc\n")
    command = ["tree", "items", "--exact", "--reliable", "--interactive"]
    assert inquest(*command, input="9\nu\n2\n2\n2\n").stdout.count(":1") == 3


def test_undo_takes_back_what_came_before_the_question(inquest):
    Path("items").write_text("a\nb\nc\n")
    command = ["tree", "items", "--exact", "--reliable", "--interactive", "--journal", "j"]
    inquest(*command, input="3\n4\n5\n")
    inquest("journal", "forget", "j", 1)
    inquest("journal", "forget", "j", 2)
    assert "no answer to take back" in inquest(*command, input="u\nq\n", status=4).stderr
    assert "\t5\t" in inquest("journal", "j").stdout
