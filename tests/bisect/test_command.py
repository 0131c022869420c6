"""Lists, from the command line and from Python."""

import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def versions(program):
    Path("items").write_text("".join(f"v{number}\t{number}\n" for number in range(100)))


def box(script):
    return ["--", "sh", "-c", script]


FROM_37 = box('[ "$1" -lt 37 ]')


def test_the_first_failure_comes_with_its_probability(inquest):
    done = inquest("bisect", "items", "--report", "report", *FROM_37)
    assert done.stdout == "v37\n"
    assert "v37 is the first that fails, with a probability of 99." in done.stderr
    report = json.loads(Path("report").read_text())
    assert report["verdict"] == "found" and report["result"]["culprit"] == "v37"
    assert 0.995 <= report["result"]["probability"] < 1


def test_a_flaky_test_is_called_so(inquest):
    hides_every_other = 'echo >>runs; [ "$1" -lt 37 ] || [ $(($(wc -l <runs) % 2)) = 0 ]'
    done = inquest("bisect", "items", *box(hides_every_other))
    assert done.stdout == "v37\n" and "flaky: 0% of runs failed before it" in done.stderr


@pytest.mark.parametrize("promise", [[], ["--reliable"]])
@pytest.mark.parametrize(
    ("options", "script", "words"),
    [
        ([], "true", "the ends do not differ: v0 failed in 0 of"),
        ([], "false", "never reads its arguments"),
        ([], '[ "$1" -ge 37 ]', "(--invert)"),
        ([], "exit 125", "cannot tell about any"),
        ([], '[ "$1" -lt 90 ] || exit 125', "cannot tell about the items beyond"),
        (["--measure"], "echo 7", "there is no step"),
    ],
)
def test_no_culprit_is_made_up(inquest, promise, options, script, words):
    done = inquest("bisect", "items", *promise, *options, *box(script), status=3)
    assert done.stdout == "" and words in done.stderr


@pytest.mark.parametrize("promise", [[], ["--reliable"]])
def test_skipped_items_that_hide_it_are_listed(inquest, promise):
    script = 'case $1 in 3[5-8] | 50 | 0 | 99) exit 125;; esac; [ "$1" -lt 37 ]'
    done = inquest("bisect", "items", *promise, *box(script), status=1)
    assert done.stdout.split() == ["v35", "v36", "v37", "v38", "v39"]


def test_an_item_that_was_skipped_once_is_tried_again(inquest):
    script = '[ "$1" = 36 ] && mkdir once && exit 125; [ "$1" -lt 37 ]'
    assert inquest("bisect", "items", *box(script)).stdout == "v37\n"


def test_a_black_box_that_dies_is_noticed_and_the_run_goes_on_once_it_is_mended(inquest):
    script = 'echo >>runs; [ -z "$FULL" ] || [ "$(wc -l <runs)" -le 3 ] && [ "$1" -lt 37 ]'
    line = ["bisect", "items", "--journal", "j", *box(script)]
    broken = inquest(*line, status=3, env={"FULL": "1", "PATH": "/usr/bin:/bin"})
    assert "died or changed" in broken.stderr
    done = inquest(*line)
    assert done.stdout == "v37\n" and "reused" in done.stderr


def test_a_black_box_that_can_no_longer_tell_is_noticed(inquest):
    script = 'echo >>runs; [ "$(wc -l <runs)" -le 5 ] || exit 125; [ "$1" -lt 37 ]'
    assert "can no longer tell" in inquest("bisect", "items", *box(script), status=3).stderr


def test_a_budget_gives_the_likeliest_so_far(inquest):
    done = inquest("bisect", "items", "--budget", 4, "--journal", "j", *FROM_37, status=4)
    assert len(done.stdout.split()) == 1 and "so far" in done.stderr
    assert "4 reused" in inquest("bisect", "items", "--journal", "j", *FROM_37).stderr


@pytest.mark.parametrize("promise", [[], ["--reliable"]])
def test_a_step_has_its_size(inquest, promise):
    done = inquest(
        "bisect", "items", "--measure", *promise, *box("echo $((4000 + 123 * ($1 >= 37)))")
    )
    assert done.stdout == "v37\n" and "rises by 123 (3.1%), from 4000 to 4123" in done.stderr
    assert "not the only change" not in done.stderr


@pytest.mark.parametrize("promise", [[], ["--reliable"]])
def test_a_second_step_is_pointed_out(inquest, promise):
    script = "echo $((4000 + 300 * ($1 >= 37) + 200 * ($1 >= 80)))"
    done = inquest("bisect", "items", "--measure", *promise, *box(script))
    assert done.stdout in ("v37\n", "v80\n") and "not the only change" in done.stderr


def test_a_simulation_and_a_sheet_answer_too(inquest):
    Path("hidden").write_text("v37\n")
    assert inquest("bisect", "items", "--simulate", "hidden").stdout == "v37\n"
    for _ in range(2):
        inquest("bisect", "items", "--reliable", "--sheet", "sheet.csv", status=4)
        rows = list(csv.DictReader(Path("sheet.csv").read_text("utf-8-sig").splitlines()))
        with open("sheet.csv", "w") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            for row in rows:
                writer.writerow(row | {"fails": "yes" if int(row["items"][1:]) >= 37 else "no"})
    assert inquest("bisect", "items", "--reliable", "--sheet", "sheet.csv").stdout == "v37\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give either"),
        (["items", "--git", "a..b"], "give either"),
        (["items", "--first-parent"], "needs --git"),
        (["items", "--measure", "--invert"], "yes or no"),
        (["-"], "two items at least"),
    ],
)
def test_bad_usage(inquest, arguments, words):
    assert words in inquest("bisect", *arguments, "--", "true", status=2, input="a\n").stderr


@pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")
def test_the_example_finds_the_pass(program, root):
    example = root / "examples/bisect-passes"
    found = subprocess.check_output([example / "demo.sh", program], text=True)
    number = int(found[1 : found.index(")")])
    statuses = [subprocess.call([example / "test.sh", str(n)]) for n in (number - 1, number)]
    assert statuses == [0, 1]


def test_python(library):
    chance = random.Random(1)
    found = library.bisect(range(500), lambda n: n >= 321 and chance.random() < 0.6)
    assert found.culprit == 321 and found.before == 0 and 0.3 < found.after < 0.9

    found = library.bisect(range(500), lambda n: chance.gauss(9 - 5 * (n >= 77), 1), measure=True)
    assert found.culprit == 77 and abs(found.step + 5) < 4 * found.step_error < 4

    with pytest.raises(library.Contradiction, match="do not differ"):
        library.bisect(range(500), lambda _: False)
    with pytest.raises(library.BudgetSpent) as spent:
        library.bisect(range(500), lambda n: n >= 321, budget=3)
    assert spent.value.result.probability < 0.1


def test_python_takes_a_history(library):
    parents = {"b": "a", "c": "a", "d": "b", "e": "cd"}
    assert library.bisect("abcde", lambda item: item in "bde", parents=parents).culprit == "b"

    def skips_b(item):
        if item == "b":
            raise library.CannotTell
        return item in "de"

    found = library.bisect("abcde", skips_b, parents=parents)
    assert found.culprit is None and found.candidates == ("b", "d")
    with pytest.raises(library.BadInput, match="does not descend from 'c'"):
        library.bisect("abcde", bool, parents=parents | {"e": "d"})
    with pytest.raises(library.BadInput, match="after its parents"):
        library.bisect("abcde", bool, parents=parents | {"b": "e"})
