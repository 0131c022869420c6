"""What all commands share: help, options, and where results go."""

import contextlib
import fcntl
import json
import os
import re
import stat
import struct
import subprocess
import termios
from pathlib import Path

import pytest


def test_every_command_has_help_within_80_columns(inquest):
    names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", inquest("--help").stdout, re.MULTILINE)
    assert len(names) == 23
    assert max(map(len, inquest("--help").stdout.splitlines())) <= 80
    for name in names:
        text = inquest(*name.split(), "--help").stdout
        assert text.startswith(f"Usage: inquest {name} ") and "Examples:" in text
        assert max(map(len, text.partition("Examples:")[0].splitlines())) <= 80, name
        assert ("all cores" in text) == (name == "tree")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["treee"], "no command 'treee'"),
        (["conflicts", "items", "--sise", 3], "--sise: unknown option"),
        (["conflicts", "items", "-j0", "--", "true"], "--jobs takes a whole number from 1"),
        (["circuit", "learn", "--observe", "a", "--observe", "b"], "--observe is given twice"),
        (["conflicts", "items", "-o", "a", "--output=b", "--", "true"], "--output is given twice"),
        (["conflicts", "items", "make", "check"], "a command comes after --"),
        (["conflicts", "items"], "name a black box"),
        (["conflicts", "items", "--interactive", "--", "true"], "only one"),
        (["conflicts", "items", "--field", 2, "--", "true"], "only where the answer is a number"),
        (["conflicts", "items", "--fail-on", "(", "--", "true"], "(--fail-on)"),
        (["conflicts", "items", "-o", "no/where", "--", "false"], "cannot write no/where"),
        (["conflicts", "items", "-o", "./items", "--", "true"], "would overwrite the input"),
        (["conflicts", "items", "-o", "j", "--journal", "./j", "--", "true"], "the same file"),
    ],
)
def test_bad_usage(inquest, world, arguments, words):
    assert words in inquest(*arguments, status=2).stderr


def test_a_result_is_written_whole_or_not_at_all(inquest, world):
    Path("result").write_text("old")
    Path("result").chmod(0o600)
    Path("link").symlink_to("result")
    inquest("conflicts", "items", "-o", "link", *world.command("exit 127"), status=3)
    assert Path("result").read_text() == "old"
    inquest("conflicts", "items", "-o", "link", "--report", "report.json", *world.command())
    assert Path("result").read_text() == world.result and Path("link").is_symlink()
    assert stat.S_IMODE(Path("result").stat().st_mode) == 0o600

    report = json.loads(Path("report.json").read_text())
    assert report["questions"] == world.asked() and {"rounds", "verdict", "seconds"} <= set(report)
    assert report["result"]["conflicts"] == [["i3", "i7"], ["i12", "i18"]]


def test_a_report_on_standard_output(inquest, world):
    done = inquest("conflicts", "items", "-o", "result", "--report", "-", *world.command())
    assert json.loads(done.stdout)["questions"] == world.asked()


@pytest.mark.parametrize("columns", [40, 80])
def test_progress_keeps_to_one_line_of_a_terminal(program, world, columns):
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    box = world.command('[ "$(wc -l < asked)" != 5 ] || sleep 1')
    shown = b""
    with subprocess.Popen([program, "conflicts", "items", *box], stderr=terminal):
        os.close(terminal)
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    _, *drawn, closing = shown.decode().split("\r\033[K")
    assert any("5 answers" in line for line in drawn) and max(map(len, drawn)) < columns
    waiting = [line for line in drawn if "5 answers" in line]
    assert any(re.match(r"\[#*-*\] ", line) for line in waiting) == (columns == 80)
    assert closing.startswith("inquest: ")


def test_completion(inquest):
    assert inquest("--complete", "gr").stdout.split() == ["graph", "grammar"]
    assert inquest("--complete", "circuit", "d").stdout.split() == ["diff"]
    assert inquest("--complete", "tree", "x.fa", "--mid").stdout.split() == ["--midpoint"]
    assert inquest("--complete", "graph", "--ask", "c").stdout.split() == ["count"]
    assert inquest("--complete", "graph", "--", "ls", "--").stdout == ""


def test_the_command_uses_only_public_headers(root):
    for source in (root / "src/cli").rglob("*.[ch]"):
        assert not re.search(r'#include "(?!cli/)', source.read_text()), source
