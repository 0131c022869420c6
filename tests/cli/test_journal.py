"""No answer is lost, and none is reused unasked."""

import json
import resource
import shlex
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

LEARN = ["conflicts", "items", "--journal", "answers.db"]


def resuming_words(done):
    return shlex.split(done.partition("to go on: ")[2])[1:]


def own_journals():
    return list(Path("state/inquest").iterdir())


def test_a_finished_journal_answers_everything(inquest, world):
    inquest(*LEARN, "--seed", 5, "--round", 3, *world.command())
    asked = world.asked()
    done = inquest(*LEARN, "--report", "report.json", *world.command())
    report = json.loads(Path("report.json").read_text())
    assert done.stdout == world.result and world.asked() == asked
    assert (report["questions"], report["reused"], report["seed"]) == (0, asked, 5)


def test_more_items_reuse_it(inquest, program):
    box = ["--journal", "j", "--report", "r", "--", "sh", "-c", '[ "$1" = "$2" ]; echo $?']
    Path("items").write_text("b\nc\n")
    inquest("tree", "items", *box)
    Path("items").write_text("a\nb\nc\n")
    inquest("tree", "items", *box)
    assert json.loads(Path("r").read_text())["reused"] >= 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_killed_run_resumes(inquest, program, world, number):
    box = world.worker("time.sleep(0.02)")
    inquest("conflicts", "items", *box)
    whole = world.asked()
    for kill in range(1, 4):
        with subprocess.Popen([program, *LEARN, *box]) as run:
            world.wait_until(lambda kill=kill: world.asked() >= whole + kill * whole // 5)
            run.send_signal(number)
    assert inquest(*LEARN, *box).stdout == world.result
    assert world.asked() <= 2 * whole + 3


def test_an_unfinished_run_says_how_to_go_on(inquest, world):
    inquest("conflicts", "items", *world.command())
    whole = world.asked()
    assert own_journals() == []
    done = inquest("conflicts", "items", "--budget", whole // 2 + 1, *world.command(), status=4)
    assert [path.suffix for path in own_journals()] == [".db"]
    assert inquest(*resuming_words(done.stderr)).stdout == world.result
    assert 0 <= world.asked() - 2 * whole <= 3  # repeats that confirmed the unfinished list


def test_a_full_disk_loses_only_the_answer_in_flight(inquest, world):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    inquest("conflicts", "items", *world.command())
    whole = world.asked()
    done = inquest(*LEARN, *world.command(), preexec_fn=limit, status=2)
    assert "cannot write the journal" in done.stderr and world.asked() > whole + 1
    assert inquest(*LEARN, *world.command()).stdout == world.result
    assert world.asked() == 2 * whole + 1


def test_a_journal_in_use_is_refused(inquest, program, world):
    box = world.command("echo $$ > pids; sleep 600")
    with subprocess.Popen([program, *LEARN, *box]) as run:
        world.wait_until(world.noted_processes)
        refusal = inquest(*LEARN, *box, status=2).stderr
        run.terminate()
    assert "in use by another run" in refusal


def test_another_black_box_is_refused_unless_trusted(inquest, world):
    inquest(*LEARN, *world.command())
    asked = world.asked()
    for other in (world.command("true"), ["--invert", *world.command()]):
        assert "another black box" in inquest(*LEARN, *other, status=2).stderr
    inquest(*LEARN, "--trust-journal", *world.command("true"))
    assert world.asked() == asked


def alter(sql):
    with closing(sqlite3.connect("answers.db")) as database, database:
        database.execute(sql)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda: Path("answers.db").write_text("my thesis\n" * 99), "not a journal"),
        (lambda: Path("answers.db").write_bytes(Path("answers.db").read_bytes()[:9000]), "damaged"),
        (lambda: alter("UPDATE answers SET answer = 1 - answer WHERE number = 4"), "damaged"),
        (lambda: alter("PRAGMA application_id = 7"), "not a journal"),
        (lambda: alter("PRAGMA user_version = 2"), "newer inquest"),
    ],
)
def test_other_files_are_refused_and_left_alone(inquest, world, damage, words):
    inquest(*LEARN, *world.command())
    damage()
    before = Path("answers.db").read_bytes()
    assert words in inquest(*LEARN, *world.command(), status=2).stderr
    assert Path("answers.db").read_bytes() == before


def test_show_export_import_and_forget(inquest, world):
    inquest(*LEARN, "--seed", 9, *world.command())
    asked = world.asked()
    shown = inquest("journal", "answers.db").stdout
    assert "\tyes\tany of i3, i7\n" in shown
    exported = inquest("journal", "export", "answers.db").stdout
    Path("answers.db").unlink()
    inquest("journal", "import", "answers.db", "-", input=exported)
    assert inquest("journal", "show", "answers.db").stdout == shown
    inquest("journal", "forget", "answers.db", 5)
    inquest("journal", "forget", "answers.db", 5, status=2)
    assert inquest(*LEARN, *world.command()).stdout == world.result
    assert world.asked() == asked + 1


def test_verify_resumes_but_never_approves_on_old_answers(inquest, program):
    Path("map").write_text("".join(f"{n} {n + 1}\n" for n in range(40)))
    Path("truth").write_text(Path("map").read_text())
    check = ["verify", "map", "--ask", "count", "--journal", "j", "--report", "r"]
    box = ["--worker", "--", program, "serve", "--simulate", "truth"]
    inquest(*check, "--budget", 20, *box, status=4)
    inquest(*check, *box)
    assert json.loads(Path("r").read_text())["reused"] == 20
    Path("truth").write_text(Path("map").read_text() + "0 7\n")
    inquest(*check, *box, status=1)
    assert json.loads(Path("r").read_text())["reused"] == 0
    inquest("journal", "import", "copy", "-", input=inquest("journal", "export", "j").stdout)


def test_format_1_still_opens(inquest, root):
    with closing(sqlite3.connect("old.db")) as database:
        database.executescript((root / "tests/cli/stored/journal-1.sql").read_text())
    Path("items").write_text("a\nb\nc\n")
    done = inquest("tree", "items", "--exact", "--reliable", "--journal", "old.db", "--interactive")
    assert "a:1" in done.stdout and "c:3" in done.stdout


def test_an_outage_is_not_stored(inquest, world, monkeypatch):
    """The stand-in for ssh loses its host after the tenth question."""
    Path("ssh").write_text(
        "#!/bin/sh\n"
        '[ "$(cat asked | wc -l)" -lt 10 ] || [ "$UP" ] || { echo no route >&2; exit 255; }\n'
        'shift; exec "$@"\n'
    )
    Path("ssh").chmod(0o755)
    done = inquest("conflicts", "items", "--", "./ssh", "host", *world.command()[1:], status=3)
    assert "no route" in done.stderr and done.stdout == ""
    monkeypatch.setenv("UP", "1")
    done = inquest(*resuming_words(done.stderr))
    assert (
        done.stdout == world.result and "10 reused" in done.stderr and "wrong (" not in done.stderr
    )
