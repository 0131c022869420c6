"""inquest reduce, on real commands."""

import json
import os
import pty
import random
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

LINES = "".join(f"line {number}\n" for number in range(200))
HAS_137 = ["sh", "-c", '! grep -q 137 "$1"', "{file}"]


def script(name, body):
    Path(name).write_text(f"#!/bin/sh\n{body}\n")
    Path(name).chmod(0o755)
    return f"./{name}"


@pytest.fixture
def lines(program):
    Path("in.txt").write_text(LINES)
    yield "in.txt"
    assert Path("in.txt").read_text() == LINES


def test_it_prints_the_smallest_file_and_leaves_nothing(inquest, lines):
    done = inquest("reduce", lines, "--report", "report.json", "--", *HAS_137)
    report = json.loads(Path("report.json").read_text())
    assert done.stdout == report["result"] == "137"
    assert (report["by"], report["original_size"]) == ("text", len(LINES))
    assert list(Path("state/inquest").iterdir()) == []


@pytest.mark.parametrize("launcher", [[], ["--launcher", "env", "-j", 2]])
def test_a_cvise_script_runs_alone_with_the_file(inquest, lines, launcher):
    test = script(
        "t.sh", '[ $# = 0 ] && [ "$(ls)" = in.txt ] && touch x && grep -q 137 in.txt || no'
    )
    assert inquest("reduce", lines, *launcher, "--invert", "--", test).stdout == "137"


def test_the_command_finds_its_files_and_the_candidate(inquest, lines):
    Path("patterns").write_text("137\n")
    script("t.sh", '! grep -qf "$1" "$2"')
    for words in (["patterns"], ["patterns", "./in.txt"]):
        assert inquest("reduce", lines, "--", "sh", "t.sh", *words).stdout == "137"


@pytest.mark.parametrize("launcher", [[], ["--launcher", "env"]])
def test_it_holds_on_to_the_signal_also_when_resumed(inquest, lines, launcher):
    test = script("t.sh", 'grep -q 137 "$1" && kill -SEGV $$; exit 1')
    words = ["reduce", lines, *launcher, "--journal", "j.db"]
    assert "best result so far" in inquest(*words, "--budget", 10, "--", test, status=4).stderr
    done = inquest(*words, "--", test)
    assert done.stdout == "137" and "10 reused answers" in done.stderr


def test_items_hold_on_to_the_status(inquest, program):
    Path("items").write_text("\n".join(map(str, range(60))))
    test = script("t.sh", 'case " $* " in *" 7 "*"41 "*) exit 9;; *" 3 "*) exit 1;; esac')
    assert inquest("reduce", "--items", "items", "--", test).stdout == "7\n41\n"
    assert inquest("reduce", "--items", "items", "--fail-status", "1,9", "--", test).stdout == "3\n"
    Path("hidden").write_text("5\t50\n")
    assert inquest("reduce", "--items", "items", "--simulate", "hidden").stdout == "5\n50\n"


def test_a_changed_message_is_pointed_out_and_fail_on_prevents_it(inquest, lines):
    body = 'grep -q 137 "$1" && echo overflow >&2 && exit 1; [ -s "$1" ] && echo syntax >&2'
    test = script("t.sh", f"{body} && exit 1; exit 0")
    assert "its last line is now: syntax" in inquest("reduce", lines, "--", test).stderr
    done = inquest("reduce", lines, "--fail-on", "overflow", "--", test)
    assert done.stdout == "137" and "may be another" not in done.stderr


def test_only_the_result_s_own_message_is_compared(inquest, lines):
    test = script("t.sh", 'grep -q 137 "$1" && exit 1; echo invalid >&2; exit 125')
    noisy = script(
        "n.sh", f'grep -q "line 5" "$1" && echo overflow >&2; exec {Path(test).resolve()} "$1"'
    )
    said = inquest("reduce", lines, "--", noisy).stderr
    assert "nothing on its standard error now" in said and "now: invalid" not in said


def test_a_script_can_be_its_own_command(inquest, program):
    test = script("t.sh", "x=1\n(exit 7)")
    done = inquest("reduce", test, "--", test)
    assert done.stdout.strip() == "exit 7"


def test_a_terminal_gets_a_whole_line(program, lines):
    screen, terminal = pty.openpty()
    subprocess.run([program, "reduce", lines, "--", *HAS_137], stdout=terminal, check=True)
    assert os.read(screen, 100) == b"137\r\n"
    os.close(screen)
    os.close(terminal)


def test_a_candidate_that_hangs_is_given_up(inquest, lines):
    test = script("t.sh", '[ "$(cat "$1")" = 13 ] && sleep 600; ! grep -q 137 "$1"')
    assert inquest("reduce", lines, "--", test, "{file}").stdout == "137"


def test_a_black_box_with_one_answer_is_refused(inquest, lines):
    done = inquest("reduce", lines, "-o", "out", "--", "true", status=3)
    assert "does not fail in 20 runs" in done.stderr and "add --invert" in done.stderr
    assert not Path("out").exists()
    assert "empty input fails" in inquest("reduce", lines, "--", "false", status=3).stderr
    for words in ([lines], ["--items", lines]):
        done = inquest("reduce", *words, "--reliable", "--", "false", status=3)
        assert "empty input fails" in done.stderr
    done = inquest("reduce", lines, "--", "sh", "-c", "exit 255", status=3)
    assert "--fail-status" in done.stderr


@pytest.mark.parametrize("output", [[], ["-o", "out.txt"]])
def test_the_best_so_far_outlasts_a_kill(inquest, program, lines, output):
    kill = "echo >>runs; [ $(wc -l <runs) = 12 ] && kill -KILL $PPID"
    test = script("t.sh", f'{kill}; ! grep -q 137 "$1"')
    words = ["reduce", lines, *output, "--journal", "j.db", "--", test, "{file}"]
    assert subprocess.run([program, *words], capture_output=True).returncode == -signal.SIGKILL
    (best,) = [*Path().glob("out.txt"), *Path().glob("state/inquest/*/in.txt")]
    assert "line 137\n" in best.read_text() and len(best.read_text()) < len(LINES)
    done = inquest(*words)
    assert "11 reused answers" in done.stderr
    assert (best.read_text() if output else done.stdout) == "137"


def test_bytes_with_zeros_and_a_small_journal(inquest, program):
    noise = random.Random(1).randbytes(100_000)
    Path("in.bin").write_bytes(noise[:1000] + b"\xfe\0\0\1\0" + noise)
    test = script("t.sh", r"""tr '\376\0\1!~^' '!~^...' <"$1" | grep -aqF '!~~^~' """)
    words = ["reduce", "in.bin", "--journal", "j.db", "--invert", "--", test, "{file}"]
    done = subprocess.run([program, *words], capture_output=True, check=True)
    assert done.stdout == b"\xfe\0\0\1\0"
    assert Path("j.db").stat().st_size < 100_000


def test_a_worker_gets_the_text(inquest, lines):
    Path("w.py").write_text(
        "import json, sys\n"
        "for q in map(json.loads, sys.stdin):\n"
        "    print(json.dumps({'id': q['id'], 'answer': '137' in q['text']}), flush=True)\n"
    )
    assert inquest("reduce", lines, "--worker", "--", sys.executable, "w.py").stdout == "137"


def test_bad_usage_is_refused(inquest, lines):
    for words, said in [
        ([lines, "-o", lines], "would overwrite the input"),
        ([lines, "--items", lines], "either a FILE"),
        ([lines, "--shuffle"], "only to --items"),
        (["--items", lines, "--by", "bytes"], "only to a FILE"),
        ([lines, "--by", "hunks"], "no unified diff"),
        (["missing"], "cannot read missing"),
        (["-"], "empty already"),
    ]:
        assert said in inquest("reduce", *words, "--", *HAS_137, status=2).stderr


@pytest.mark.parametrize("maker", ["git diff --cached", "git diff --cached -U0", "diff -ruN"])
def test_the_hunks_that_are_left_apply(inquest, maker):
    def shell(line, folder="new"):
        return subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True)

    Path("old").mkdir()
    for name in "abcd":
        Path("old", name).write_text(LINES.replace("line", name).rstrip())
    shutil.copytree("old", "new")
    shell("git init -q && git add . && git -c user.name=t -c user.email=t@t commit -qm old")
    for name in "abc":
        text = Path("old", name).read_text().replace("0\n", "0\n-- more\n++ lines\n")
        Path("new", name).write_text(text.replace(f"{name} 155\n", f"{name} BUG\n") + "!")
    shell("git mv d e; echo new >f; git add .")
    made = shell(maker) if "git" in maker else shell(f"{maker} -x .git old new", ".")
    Path("change.diff").write_text(made.stdout)

    test = ["sh", "-c", '! { grep -q "^+b BUG" "$1" && grep -q "^+c 199!" "$1"; }', "{file}"]
    assert (
        "inquest: 2 of " in inquest("reduce", "change.diff", "-o", "small.diff", "--", *test).stderr
    )
    for number, tool in enumerate(["git apply -v --unidiff-zero", "patch -p1 -F0 -i"]):
        folder = shutil.copytree("old", f"copy{number}")
        applied = shell(f"{tool} ../small.diff", folder)
        assert applied.returncode == 0 and "offset" not in applied.stdout + applied.stderr
        assert Path(folder, "a").read_text() == Path("old/a").read_text()
        assert "b 154\nb BUG\nb 156\n" in Path(folder, "b").read_text()
        assert Path(folder, "c").read_text().endswith("c 198\nc 199!")


@pytest.mark.parametrize("maker", ["format-patch --stdout", "log -p --reverse"])
def test_the_hunks_of_a_series_keep_their_own_commits(inquest, program, maker):
    def git(words):
        command = f"git -c user.name=t -c user.email=t@example.org {words}"
        return subprocess.check_output(command, shell=True, text=True)

    git("init -q")
    for name in ("base", "first", "second", "third", "fourth"):
        Path(name).write_text(f"{name}\n")
        git(f"add {name}")
        git(f"commit -qm 'Add {name}' -m 'commit 0123456789ab lacked it'")
    Path("series").write_text(git(f"{maker} HEAD~4.."))
    test = script("t.sh", '! { grep -q ^+second "$1" && grep -q ^+fourth "$1"; }')
    inquest("reduce", "series", "-o", "small", "--", test)
    found = re.findall(r"Add \w+|^\+\w+", Path("small").read_text(), re.MULTILINE)
    assert found == ["Add second", "+second", "Add fourth", "+fourth"]
    if "format-patch" in maker:
        git("checkout -q HEAD~4")
        git("am small")
        assert git("log --format=%s") == "Add fourth\nAdd second\nAdd base\n"


def test_the_example_still_makes_gcc_warn(program, root):
    example = root / "examples" / "reduce"
    small = subprocess.check_output([example / "demo.sh", program])
    Path("stock.i").write_bytes(small)
    assert len(small) < 150
    assert subprocess.run(example / "interesting.sh").returncode == 0
