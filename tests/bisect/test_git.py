"""Real repositories, with git bisect as the reference."""

import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest


def git(*arguments):
    return subprocess.check_output(["git", *arguments], text=True).strip()


def commit(name, folder="."):
    Path(folder, name).write_text(name)
    git("-C", folder, "add", name)
    git("-C", folder, "commit", "-qm", f"Add {name}")


def hash_of(name):
    return git("rev-parse", f":/^Add {name}\n")


def snapshot():
    """The checkout and all of its repository."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def repository(program, tmp_path, monkeypatch):
    """m0 to m7, with the branches a and b merged on the way. The tag `good` is at m1, after a has
    forked."""
    (tmp_path / "config").write_text(
        "[user]\nname = test\nemail = test@example.org\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n'
    )
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "temporary").symlink_to("elsewhere")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    git("init", "-q", "my project")
    monkeypatch.chdir("my project")
    steps = "m0 a0 a1 m1 m2 b0 b1 b2 a m3 m4 b m5 m6 m7"
    for name in steps.split():
        if name[1:] == "0" and name != "m0":
            git("checkout", "-qb", name[0])
        elif name in ("m1", "a"):
            git("checkout", "-q", "main")
        if name[1:]:
            commit(name)
        else:
            git("merge", "-q", "--no-edit", name)
    git("tag", "good", hash_of("m1"))


def bisect(inquest, script, *options, status=0):
    return inquest("bisect", "--git", "good..", *options, "--", "sh", "-c", script, status=status)


def culprit(done):
    return git("log", "-1", "--format=%s", done.stdout.split()[0]).removeprefix("Add ")


@pytest.mark.parametrize("name", ["a0", "b1", "m2", "m7"])
def test_it_agrees_with_git_bisect(inquest, tmp_path, name):
    script = f"test ! -e {name}"
    done = bisect(inquest, script, "--reliable", "--report", tmp_path / "report")
    git("bisect", "start", "HEAD", "good")
    theirs = git("bisect", "run", "sh", "-c", script)
    assert culprit(done) == name and done.stdout in theirs
    assert json.loads((tmp_path / "report").read_text())["questions"] <= theirs.count("running") + 1


@pytest.mark.parametrize("seed", range(3))
def test_reliable_tests_the_commits_that_git_would(inquest, tmp_path, seed):
    rng, tips, lines = random.Random(seed), [1, 1, 1], []
    for mark in range(1, 81):
        branch = rng.randrange(3)
        merged = tips if mark == 80 else rng.sample(tips, rng.random() < 0.3)
        lines += ["commit refs/heads/drawn", f"mark :{mark}"]
        lines += [f"committer t <t@example.org> {10**9 + mark} +0000", "data 0"]
        lines += [f"from :{tips[branch]}"] * (mark > 1)
        lines += [f"merge :{tip}" for tip in set(merged) - {tips[branch]}]
        tips[branch] = mark
    subprocess.run(["git", "fast-import"], input="\n".join(lines) + "\n", text=True, check=True)
    good, *commits = git("rev-list", "--reverse", "drawn").split()
    for target in [commits[-1], *rng.sample(commits, 2)]:
        logs = [tmp_path / f"{target}.{tool}" for tool in ("git", "inquest")]
        test = f'git rev-parse HEAD >>"$LOG"; ! git merge-base --is-ancestor {target} HEAD'
        git("bisect", "start", "drawn", good)
        git("bisect", "run", "env", f"LOG={logs[0]}", "sh", "-c", test)
        git("bisect", "reset")
        box = ["sh", "-c", f"LOG={logs[1]}; {test}"]
        done = inquest("bisect", "--git", f"{good}..drawn", "--reliable", "--", *box)
        theirs, ours = (log.read_text().split() for log in logs)
        assert done.stdout.startswith(target) and theirs in (ours, ours[:-1])


def test_a_merge_can_be_the_culprit(inquest):
    assert culprit(bisect(inquest, "! { test -e b1 && test -e m3; }")) == "Merge branch 'b'"
    assert culprit(bisect(inquest, "test ! -e a0", "--first-parent")) == "Merge branch 'a'"


def test_a_dirty_checkout_stays_as_it_is_whatever_the_test_does(inquest, tmp_path, monkeypatch):
    Path("m0").write_text("edited")
    Path("staged").touch()
    git("add", "staged")
    before = snapshot()
    monkeypatch.setenv("GIT_DIR", str(Path(".git").resolve()))  # as in a hook
    monkeypatch.setenv("GIT_INDEX_FILE", str(Path(".git/index").resolve()))
    untidy = (
        '[ "$(cat m0)" = m0 ] && mkdir left || exit 127; touch left/over; chmod a-w left; '
        "echo >m0; test ! -e b1"
    )
    done = bisect(inquest, untidy, "-j3")
    assert culprit(done) == "b1" and "not committed" in done.stderr
    assert snapshot() == before and not os.listdir(tmp_path / "temporary")


def test_untracked_scripts_come_along_but_no_build_products(inquest, monkeypatch):
    files = {
        "tools/run.sh": 'cd "$(dirname "$0")" && . ./helper.sh',
        "tools/helper.sh": "test ! -e ../product && test ! -e ../b1",
        "../outside.sh": "test ! -e m3",
        ".venv/python": 'test -e "$(dirname "$0")/library" && test ! -e m4',
        ".venv/library": "",
        "ignored.sh": "test ! -e m5",
        "product": "",
        ".gitignore": "\nproduct\n.venv/\nignored.sh",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(f"#!/bin/sh\n{text}\n")
        Path(name).chmod(0o755)
    line = ["bisect", "--git", "good..main", "--reliable", "--"]
    assert culprit(inquest(*line, "tools/run.sh")) == "b1"
    assert culprit(inquest(*line, "../outside.sh")) == "m3"
    assert culprit(inquest(*line, ".venv/python")) == "m4"
    assert culprit(inquest(*line, "./ignored.sh")) == "m5"
    monkeypatch.chdir("tools")
    assert culprit(inquest(*line, "sh", "-c", "./run.sh")) == "b1"


def test_a_program_that_was_built_in_the_checkout_is_built_again(inquest):
    Path("Makefile").write_text("program: m0\n\techo exit $$(ls | grep -c b1) >$@\n")
    subprocess.run(["make"], check=True, capture_output=True)
    assert culprit(bisect(inquest, "make -f Makefile && sh program", "--reliable")) == "b1"


def test_submodules_follow_each_commit_without_their_origin(inquest, tmp_path):
    for name in ("inner", "outer"):
        git("init", "-q", tmp_path / name)
        commit("start", tmp_path / name)
    git("-C", tmp_path / "outer", "submodule", "-q", "add", tmp_path / "inner", "inner")
    commit("more", tmp_path / "outer")
    git("submodule", "-q", "add", tmp_path / "outer", "lib/outer one")
    git("submodule", "-q", "update", "--init", "--recursive")
    commit("m8")
    commit("bug", "lib/outer one/inner")
    git("-C", "lib/outer one", "commit", "-qam", "Update inner")
    git("commit", "-qam", "Update outer")
    commit("m9")
    for name in ("inner", "outer"):
        (tmp_path / name).rename(tmp_path / f"{name}.gone")
    before = snapshot()
    script = "cd lib/outer*/inner || exit 0; mkdir left || exit 127; test -e start -a ! -e bug"
    assert culprit(bisect(inquest, script, "-j2")) == "Update outer"
    assert snapshot() == before


def test_skipped_commits_are_listed_as_by_git(inquest):
    script = "test -e m5 -a ! -e m7 && exit 125; test ! -e m6"
    lines = bisect(inquest, script, status=1).stdout.splitlines()
    assert lines[2:] == [hash_of(name) for name in ("m5", "m6", "m7")]
    git("bisect", "start", "HEAD", "good")
    theirs = subprocess.run(
        ["git", "bisect", "run", "sh", "-c", script], capture_output=True, text=True
    )
    assert set(lines) <= set(theirs.stdout.splitlines())


def test_a_number_and_the_commit_as_an_argument(inquest):
    script = '[ "$1" = "$(git rev-parse HEAD)" ] && if [ -e b2 ]; then echo 25; else echo 20; fi'
    done = inquest("bisect", "--git", "good..", "--measure", "--", "sh", "-c", script, "sh", "{}")
    assert culprit(done) == "b2" and "rises by 5 (25%)" in done.stderr


def test_a_failure_from_before_the_fork_is_not_blamed_on_the_branch(inquest):
    done = inquest("bisect", "--git", "good..a", "--reliable", "--", "test", "-e", "m1", status=3)
    assert "merge base" in done.stderr and "do not differ" in done.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_clears_up_and_goes_on(inquest, program, tmp_path, how):
    script = 'echo >>"$LOG.txt"; [ "$(wc -l <"$LOG.txt")" != 4 ] || sleep 60; test ! -e b1'
    line = ["bisect", "--git", "good..", "--journal", tmp_path / "j", "--", "sh", "-c", script]
    runs, before = tmp_path / "runs.txt", snapshot()
    environment = {**os.environ, "LOG": str(tmp_path / "runs")}
    deadline = time.monotonic() + 50
    with subprocess.Popen([program, *line], env=environment, start_new_session=True) as process:
        while not (runs.exists() and runs.stat().st_size == 4) and time.monotonic() < deadline:
            time.sleep(0.02)
        os.killpg(process.pid, how)
    assert process.returncode == -how
    temporary = tmp_path / "temporary"
    while how == signal.SIGKILL and os.listdir(temporary) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert snapshot() == before and not os.listdir(temporary)
    done = inquest(*line, env=environment)
    assert culprit(done) == "b1" and "3 reused" in done.stderr


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ("good", "takes GOOD..BAD"),
        ("good...main", "takes GOOD..BAD"),
        ("--all..main", "'--all' is no commit"),
        ("main..good", "name the older one first"),
    ],
)
def test_bad_ranges(inquest, ends, words):
    assert words in inquest("bisect", f"--git={ends}", "--", "true", status=2).stderr
