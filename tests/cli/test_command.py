"""A command as the black box. `serve` shows its answers one by one."""

import json
import resource
import signal
import subprocess
from pathlib import Path

import pytest

SKANI = (
    "Ref_file\tQuery_file\tANI\tAlign_fraction_ref\tAlign_fraction_query\tRef_name\tQuery_name\n"
)


@pytest.fixture
def ask(inquest):
    def run(box, kind="any", status=0, **question):
        question = question or {"items": ["a", "b"]}
        line = json.dumps({"id": 1, "ask": kind, **question})
        done = inquest("serve", *box, input=line, status=status)
        reply = json.loads(done.stdout)
        if "error" in reply:
            assert reply["error"].splitlines()[0] in done.stderr
            return done.stderr  # the same, with the flag that would remedy it
        return "skip" if reply.get("skip") else reply["answer"]

    return run


def script(text):
    return ["--", "sh", "-c", text]


@pytest.mark.parametrize(
    ("options", "text", "answer"),
    [
        ([], "exit 0", False),
        ([], "exit 2", True),
        ([], "kill -SEGV $$", True),
        ([], "exit 125", "skip"),
        (["--invert"], "exit 0", True),
        (["--fail-status", "1,3-5"], "exit 4", True),
        (["--fail-on", "^boom"], "echo fine; exit 1", "skip"),
        (["--fail-on", "^boom"], "echo boom >&2; exit 1", True),
        (["--fail-on", "^boom"], "echo boom; yes | head -c 5000000; exit 1", True),
        (["--fail-on", "^boom"], "echo boom", False),
        (["--fail-on", r"option .-f\w+.$"], "echo 'option \u2018-fx\u2019'; exit 1", True),
        (["--fail-on", "^caf. boom$"], r"printf '\377\0\ncaf\351 boom'; exit 1", True),
        (["--fail-on", "^boom"], r"printf '\342\200'; exit 1", "skip"),
        (["--fail-status", "1-124,255"], "exit 255", True),
        (["--timeout", 0.2, "--on-timeout", "fail"], "sleep 60", True),
        (["--timeout", 0.2, "--on-timeout", "skip"], "yes", "skip"),
        ([], "[ -e again ] || { touch again; kill -KILL $$; }", False),
    ],
)
def test_yes_or_no(ask, options, text, answer):
    assert ask([*options, *script(text)]) == answer


@pytest.mark.parametrize(
    ("box", "words"),
    [
        (script("echo no such tool >&2; exit 127"), "no such tool"),
        (script("exit 143"), "status 143"),
        (script("exit 255"), "1-124,255 (tried 4 times) (--fail-status)"),
        (["--fail-on", "boom", *script("exit 255")], "status 255"),
        (script("exit 75"), "status 75"),
        (script("exit 129"), "status 129"),
        (script("kill -HUP $$"), "Hangup"),
        (script("kill -USR2 $$"), "User defined signal 2"),
        (["--fail-status", "1", *script("exit 4")], "status 4"),
        (["--timeout", 0.2, *script("sleep 60")], "--on-timeout"),
        (["--", "./missing"], "cannot run ./missing"),
        (["--", "make check"], "separate words"),
    ],
)
def test_no_answer(ask, box, words):
    assert words in ask(box, status=3)


@pytest.mark.parametrize(
    ("options", "printed", "answer"),
    [
        ([], " 0.25\r\n", 0.25),
        ([], "", None),
        ([], "NA\n", None),
        (["--field", 3], "a  b 1e-3 x\n", 0.001),
        (["--field", 3], "a b\t\t7\n", 7),
        ([], "nan\n", None),
        (["--field", 3], f"{SKANI}a.fa\tb.fa\t99.39\t91.95\t92.40\tE. coli W\tK-12\n", 99.39),
        (["--field", 3], SKANI, None),
        (["--field", 2], "  query   distance\r\n  a   0.5\r\n", 0.5),
        ([], "distance\n0.5\n", 0.5),
    ],
)
def test_numbers(ask, options, printed, answer):
    Path("printed").write_text(printed)
    assert ask([*options, *script("cat printed")], "distance") == answer


@pytest.mark.parametrize(
    "printed",
    [
        "a\tb\terror\n",
        "a.fa\tb.fa\terror\n",
        "cannot open file\n",
        "Error\tmash\tcannot open database\n",
        "cannot open file\n0\n",
        SKANI + "a\tb\t99\t90\t90\tx\ty\n" * 2,
    ],
)
def test_a_complaint_is_no_header(ask, printed):
    Path("printed").write_text(printed)
    assert "the command" in ask(["--field", 3, *script("cat printed")], "distance", status=3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("echo a b 1", "--field"),
        ("seq 2", "several lines"),
        ("echo 1.5", "whole"),
        ("yes", "1 MiB"),
    ],
)
def test_output_that_is_no_number(ask, text, words):
    assert words in ask(script(text), "count", status=3)


def test_names_stay_text_and_fields_stand_for_them(ask):
    Path("items").write_text("opt\t-I\tmy dir\n")
    show = 'printf "%s|" "$@" > seen; echo 1'
    ask(["items", *script(show)], items=["$(touch x); 'é", "opt"])
    assert Path("seen").read_text() == "$(touch x); 'é|-I|my dir|"
    ask([*script(show), "sh", "{2}", "in={1}.fa", "${1}"], "distance")
    assert Path("seen").read_text() == "b|in=a.fa|${1}|"
    assert "paste a name" in ask(script("dist {1} {2}"), "distance", status=2)
    assert '"$@"' in ask(script("try {}"), status=2)


@pytest.mark.parametrize(
    "shell",
    [
        "sh -c SCRIPT",
        "sh -c SCRIPT {}",
        "sh -c SCRIPT name",
        "bash -ce SCRIPT",
        "bash -c -e SCRIPT",
        "env X=1 /bin/bash --norc -euo pipefail -c SCRIPT",
        "bash --norc show.sh",
    ],
)
def test_a_shell_gets_every_item_and_no_other(ask, shell):
    show = 'echo "$*" > seen'
    Path("show.sh").write_text(show)
    ask(["--", *(show if word == "SCRIPT" else word for word in shell.split())])
    assert Path("seen").read_text() == "a b\n"


@pytest.mark.parametrize(
    "text",
    [
        """echo "$*" | awk '{print $0}'""",
        r'echo "$*" | awk "{print \$0}"',
        """: "it's"; echo "$0" "$@" """,
    ],
)
def test_whose_dollar_zero(ask, text):
    ask(script(f"{text} > seen"))
    assert Path("seen").read_text() == "a b\n"


def test_the_question_as_a_file(ask):
    ask(script("cp {file} seen"))
    assert Path("seen").read_text() == "a\nb\n"
    assert ask(script('cp "$1" seen; echo 2'), "inject", fixed={"w": 1, "x": 0}) == 2
    assert Path("seen").read_text() == "w\t1\nx\t0\n"
    assert ask(["--", "grep", "-qx", "f(a)"], "member", graph="f(a)") is True


def test_too_many_arguments_point_to_file(ask):
    items = [f"{number:0200}" for number in range(40_000)]
    assert "{file}" in ask(["--", "true"], items=items, status=3)


def test_a_time_out_ends_the_whole_group(world, ask):
    text = "trap '' TERM; sleep 60 & echo $! $$ > pids; wait"
    assert ask(["--timeout", 1, "--on-timeout", "skip", *script(text)]) == "skip"
    world.wait_until(world.all_ended)


@pytest.mark.parametrize("worker", [False, True])
def test_a_stubborn_hang_makes_no_other_job_late(inquest, worker):
    """The third question starts before the first times out, and ends while that is being killed."""
    nap = """nap() {
        case $1 in
        1) trap "touch told" TERM; while :; do sleep 1; done;;
        2) sleep 0.9;;
        3) until [ -e told ]; do sleep 0.05; done;;
        esac
    }; """
    reply = """echo '{"id":'$id',"answer":false}'"""
    loop = f'while read -r line; do id=${{line#*:}}; id=${{id%%,*}}; nap "$id"; {reply}; done'
    box = ["--worker", *script(nap + loop)] if worker else script(nap + 'nap "$1"')
    lines = "".join(
        json.dumps({"id": n, "ask": "any", "items": [str(n)]}) + "\n" for n in (1, 2, 3)
    )
    done = inquest("serve", "-j2", "--timeout", 2, "--on-timeout", "fail", *box, input=lines)
    replies = map(json.loads, done.stdout.splitlines())
    assert {reply["id"]: reply["answer"] for reply in replies} == {1: True, 2: False, 3: False}


def test_an_unhelpful_parent(inquest, world):
    def prepare():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, most))

    done = inquest("conflicts", "items", "-j40", *world.command(), preexec_fn=prepare)
    assert done.stdout == world.result


def test_a_child_left_running_is_ended(world, ask):
    assert ask(script("sleep 60 & echo $! > pids")) is False
    world.wait_until(world.all_ended)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_run(program, world, number):
    text = "cat {file}; sleep 600 & echo $! $$ > pids; wait"
    with subprocess.Popen([program, "conflicts", "items", *script(text)]) as run:
        world.wait_until(world.noted_processes)
        run.send_signal(number)
        assert run.wait() == -number
    world.wait_until(world.all_ended)


def test_jobs_change_nothing_but_time(inquest, world):
    one = inquest("conflicts", "items", "--round", 4, *world.command())
    asked = sorted(Path("asked").read_text().splitlines())
    Path("asked").unlink()
    four = inquest("conflicts", "items", "-j4", *world.command())
    assert one.stdout == four.stdout == world.result
    assert sorted(Path("asked").read_text().splitlines()) == asked
