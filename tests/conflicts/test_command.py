"""inquest conflicts, on simulated conflicts and small shell scripts."""

import json
import re
from pathlib import Path

import pytest

HIDDEN = "e\nb\tc\nd\tg\n"


@pytest.fixture(autouse=True)
def _files(program):
    Path("items").write_text("".join(f"{name}\n" for name in "abcdefgh"))
    Path("hidden").write_text(HIDDEN)


def box(script):
    """A command in which `has a b` tells whether the question holds those items."""
    has = 'all=" $* "; has() { for x; do case $all in *" $x "*) ;; *) return 1;; esac; done; }'
    return ["--", "sh", "-c", f"{has}; {script}", "box"]


@pytest.mark.parametrize("method", ["weighted", "angluin-chen", "ddmin"])
def test_every_method_prints_what_it_simulates(inquest, method):
    done = inquest("conflicts", "items", "--simulate", "hidden", "--method", method)
    assert done.stdout == HIDDEN
    assert "(brute force: 29)" in done.stderr and "inquest: 3 conflicts" in done.stderr


def test_the_items_may_come_from_the_simulated_file(inquest):
    assert inquest("conflicts", "--simulate", "hidden").stdout == HIDDEN


def test_the_report_has_the_items_to_drop_and_the_commands(inquest):
    inquest("conflicts", "items", "--report", "r.json", "-o", "c.json", *box("! has b c"))
    report = json.loads(Path("r.json").read_text())
    assert report["result"] == json.loads(Path("c.json").read_text())
    assert report["result"]["conflicts"] == [["b", "c"]]
    assert report["result"]["drop"] == ["b"]
    assert report["verdict"] == "complete"
    assert report["drop_confirmed"]
    assert report["reproduce"][0].endswith(" box b c")


def test_needs_and_pins_are_in_the_question_but_not_in_the_conflict(inquest):
    Path("needs").write_text("b\ta\nd\tb\n")
    script = "has h || exit 126; has b && ! has a && exit 126; ! has b c"
    done = inquest("conflicts", "items", "--needs", "needs", "--always", "h", *box(script))
    assert done.stdout == "b\tc\n"
    assert " box a b c h\n" in done.stderr
    assert "confirmed: c\n" in done.stderr


def test_a_question_stays_within_max_items(inquest):
    done = inquest("conflicts", "items", "--max-items", 3, *box("[ $# -le 3 ] && ! has a h"))
    assert done.stdout == "a\th\n"
    assert "no run has confirmed it" in done.stderr


def test_masked_conflicts_are_sought_if_all_items_pass(inquest):
    cleaned = box("has d || ! has b g")
    done = inquest("conflicts", "items", *cleaned)
    assert done.stdout == "b\tg\n"
    assert "b + g fails, but passes beside d" in done.stderr
    assert inquest("conflicts", "items", "--reliable", *cleaned).stdout == ""


def test_failure_by_size_is_named_with_the_heaviest_item(inquest):
    Path("items").write_text("".join(f"p{i}\n" for i in range(1, 51)))
    slow = box("t=$#; has p17 && t=$((t + 25)); [ $t -le 40 ]")
    done = inquest("conflicts", "items", "--budget", 300, "--format", "json", *slow)
    result = json.loads(done.stdout)
    assert (result["conflicts"], result["size_limit"], result["heaviest"]) == ([], 15, ["p17"])
    assert "failure follows the size of the set: 16 items" in done.stderr
    assert "p17 weighs most" in done.stderr and "--max-items 15" in done.stderr


@pytest.mark.parametrize(
    "command",
    [["sh", "-c", "test -e items"], ["./forgets"], ["sh", "forgets"], ["sh", "-c", "false"]],
)
def test_a_script_that_forgets_its_arguments_is_named(inquest, command):
    Path("forgets").write_text('#!/bin/sh\ncd "$(dirname "$0")" && test -e items\n')
    Path("forgets").chmod(0o755)
    done = inquest("conflicts", "items", "--", *command, status=3)
    assert "never reads its arguments" in done.stderr and done.stdout == ""


@pytest.mark.parametrize("script", ["for x; do :; done", "test -e {file}", ': "${@}"', ". ./hook"])
def test_a_script_that_reads_them_may_have_no_conflict(inquest, script):
    Path("hook").write_text(":\n")
    said = inquest("conflicts", "items", "--", "sh", "-c", script).stderr
    assert "all items pass together" in said and "If you expected a failure" in said


def test_a_command_that_only_prints_its_verdict_is_named(inquest):
    prints = "if has b c; then echo False; else echo True; fi"
    assert (
        "Only its exit status counts"
        in inquest("conflicts", "items", *box(prints), status=3).stderr
    )
    assert inquest("conflicts", "items", *box(prints + "; ! has a")).stdout == "a\n"


def test_a_comment_among_the_items_is_named(inquest):
    Path("items").write_text("# plugins\na\nb\n")
    said = inquest("conflicts", "items", *box("! has plugins")).stderr
    assert "'# plugins' fails alone, and looks like a comment" in said


def test_what_cannot_be_told_is_named(inquest):
    done = inquest("conflicts", "items", "--report", "r.json", *box("has a && exit 125; ! has b c"))
    assert done.stdout == "b\tc\n"
    assert "cannot tell: a\n" in done.stderr
    assert json.loads(Path("r.json").read_text())["verdict"] == "partial"


def test_a_box_that_always_fails_is_explained(inquest):
    done = inquest("conflicts", "items", "--", "false", status=3)
    assert "fails without any item" in done.stderr
    assert "--always" in done.stderr
    assert done.stdout == ""


def test_a_box_that_takes_no_item_for_all_still_shows_the_culprit(inquest):
    Path("items").write_text("a\nb\n")
    takes_none_for_all = box("[ $# -gt 0 ] && ! has a")
    runs = [inquest("conflicts", "items", "--seed", n, *takes_none_for_all) for n in range(6)]
    assert all(done.stdout == "a\n" for done in runs)
    assert any("none to mean all" in done.stderr for done in runs)


def test_long_lists_say_how_much_is_left_out(inquest):
    Path("many").write_text("".join(f"x{i}\n" for i in range(1100)))
    Path("items").write_text("sound\n" + Path("many").read_text())
    said = inquest("conflicts", "items", "--simulate", "many").stderr
    assert "Drop 1,100 items" in said
    assert "x39 and 1,060 more (see --report)" in said
    assert "inquest: 1,100 conflicts, each" in said


def test_first_and_a_budget_say_that_there_may_be_more(inquest):
    arguments = ["conflicts", "items", "--simulate", "hidden", "--report", "r.json"]
    first = inquest(*arguments, "--first")
    assert len(first.stdout.splitlines()) == 1
    assert json.loads(Path("r.json").read_text())["verdict"] == "first"
    spent = inquest(*arguments, "--budget", 12, status=4)
    assert json.loads(Path("r.json").read_text())["verdict"] == "unfinished"
    for done in (first, spent):
        assert set(done.stdout.splitlines()) < set(HIDDEN.splitlines())
        assert "there may be more" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--always", "z"], "'z' is not among the items"),
        (["--needs", "needs"], "needs:2: 'b a' is not among the items; put tabs"),
        (["--method", "angluin-chen", "--size", 3], "single items and pairs"),
    ],
)
def test_mistakes_are_refused(inquest, arguments, words):
    Path("needs").write_text("c\ta\nb a\n")
    assert words in inquest("conflicts", "items", *arguments, "--", "true", status=2).stderr


def test_the_closing_line_says_what_was_shown_and_assumed(inquest):
    said = inquest("conflicts", "items", "--simulate", "hidden").stderr
    assert "3 conflicts, each seen to fail, and to pass with any one item less" in said
    assert "every other combination of up to 2 items was in at least" in said
    assert "conflicts hidden by other items were not sought" in said
    said = inquest("conflicts", "items", "--simulate", "hidden", "--reliable").stderr
    assert "every other combination of up to 2 items was in a passing run" in said
    assert "no item masks another\n" in said and said.endswith("; answers were taken on trust\n")


def test_the_closing_line_owns_up_to_a_flaky_box(inquest):
    hides_once_in_four = "has b c || exit 0; echo >> runs; [ $(($(wc -l < runs) % 4)) = 3 ]"
    done = inquest("conflicts", "items", *box(hides_once_in_four))
    assert done.stdout == "b\tc\n" and "the black box is flaky" in done.stderr
    rates = r"(\d+)% of those with a conflict passed, and (\d+)% of the others failed"
    said = re.search(rates + r".*taken together, about ([\d.]+)%", done.stderr, re.S)
    missed, spurious, together = map(float, said.groups())
    assert spurious < together < missed


def test_a_coin_is_called_too_erratic(inquest):
    coin = box("echo >> runs; case $(wc -l < runs | md5sum) in [0-7]*) exit 1;; esac")
    said = inquest("conflicts", "items", *coin, status=3).stderr
    assert "too erratic to learn from" in said
    assert "without any item" not in said and "--always" not in said
