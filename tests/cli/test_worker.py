"""Workers, servers and launchers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_a_worker_that_dies_is_restarted(inquest, world):
    box = world.worker("if count == 9: sys.stdout.write('{\"id'); sys.exit(1)")
    assert inquest("conflicts", "items", "-j3", *box).stdout == world.result


@pytest.mark.parametrize(
    ("twist", "words"),
    [
        ("sys.exit('out of licences')", "out of licences"),
        ("os.close(1); time.sleep(60)", "tried 4 times"),
        ("print('Loading...')", "Loading..."),
        ("reply['id'] += 100", "the id is not"),
        ("reply['answer'] = 'yes'", "true or false"),
        ("reply = {'id': question['id'], 'error': 'no reagent'}", "no reagent"),
        ("while True: sys.stdout.write('x' * 65536)", "without ending its line"),
    ],
)
def test_a_broken_worker(inquest, world, twist, words):
    done = inquest("conflicts", "items", *world.worker(twist), status=3)
    assert words in done.stderr and "the question: any of" in done.stderr
    assert done.stdout == ""


def test_a_deadly_question_does_not_kill_every_job(inquest, world):
    box = world.worker("if len(items) == 20: sys.exit('too many')")
    assert "too many" in inquest("conflicts", "items", "-j8", *box, status=3).stderr
    asked = Path("asked").read_text().splitlines()
    assert sum(len(json.loads(line)["items"]) == 20 for line in asked) == 4


def test_a_hang_can_be_the_failure(inquest, world):
    Path("items").write_text("i3\ni7\n")
    box = world.worker("if reply['answer']: time.sleep(60)")
    done = inquest("conflicts", "items", "--timeout", 1, "--on-timeout", "fail", *box)
    assert done.stdout == "i3\ti7\n"


def test_full_pipes_and_any_order(inquest):
    Path("late.py").write_text(
        "import json, select, sys\n"
        "held = []\n"
        "for line in sys.stdin:\n"
        "    held.append(json.loads(line))\n"
        "    sys.stderr.write('chatter ' * 1000)\n"
        "    while held and not select.select([0], [], [], 0)[0]:\n"
        "        last = held.pop()\n"
        "        answer = int(last['items'][0])\n"
        "        print(json.dumps({'id': last['id'], 'answer': answer}) + ' ' * 999, flush=True)\n"
    )
    lines = [json.dumps({"id": n, "ask": "count", "items": [f"{n:0200}"]}) for n in range(500)]
    done = inquest("serve", "--worker", "--", sys.executable, "late.py", input="\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(replies) == 500 and all(reply["id"] == reply["answer"] for reply in replies)


def test_serve_answers_bad_lines_and_goes_on(inquest):
    lines = 'junk\n{"id":"x","ask":"any"}\n\n{"id":3,"ask":"any","items":[]}\n'
    done = inquest("serve", "--", "true", input=lines, status=2)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["id"] for reply in replies] == [None, "x", 3]
    assert "error" in replies[1] and replies[2]["answer"] is False


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        (["tree", "items", "--exact"], "t.nwk", "((a:1,b:2):1,c:1,d:3);"),
        (["conflicts", "items"], "c.tsv", "a\tb\nc\nb\td\n"),
        (["graph", "items", "--ask", "count"], "g.edges", "a b\nb c\nc d\n"),
        (["graph", "items", "--ask", "distance"], "g.edges", "a b\nb c\nc d\n"),
        (["circuit", "learn", "items", "--observe", "d"], "m.bnet", "c, a & b\nd, !c\n"),
    ],
)
def test_a_served_simulation_is_the_simulation(inquest, program, command, name, text):
    Path("items").write_text("d\nc\nb\na\n")
    Path(name).write_text(text)
    served = inquest(*command, "--worker", "--", program, "serve", "--simulate", name)
    assert served.stdout and served.stdout == inquest(*command, "--simulate", name).stdout


def like_ssh():
    """A launcher that splits its arguments again, and starts elsewhere."""
    Path("hop").write_text('#!/bin/sh\necho "$1" >> hops; shift; cd /; exec sh -c "$*"\n')
    Path("hop").chmod(0o755)


def test_launchers_take_turns(inquest, world):
    like_ssh()
    Path("items").write_text("".join(f"name {number}\ti{number}\n" for number in range(20)))
    launchers = ["--launcher", "./hop one", "--launcher", "./hop 'and two'"]
    done = inquest("conflicts", "items", *launchers, *world.command())
    assert done.stdout == world.result.replace("i", "name ")
    assert sorted(Path("hops").read_text().splitlines()) == ["and two", "one"]


def test_jobs_that_stay_in_a_queue_hold_no_question(inquest, world):
    one_at_a_time = ["--launcher", "flock slot"]
    box = world.command('[ "$(wc -l < asked)" != 9 ] || ! mkdir killed || kill -KILL $PPID')
    assert inquest("conflicts", "items", "-j3", *one_at_a_time, *box).stdout == world.result
    assert Path("killed").exists()


def test_a_launcher_that_starts_two_servers(inquest, world):
    launcher = (
        """sh -c 'read -r line; for task in 1 2; do printf "%s\\n" "$line" | "$@"; done' sh"""
    )
    done = inquest("conflicts", "items", "--launcher", launcher, *world.command(), status=3)
    assert "several servers" in done.stderr


def test_a_launcher_that_passes_on_no_questions(inquest, world):
    launcher = ["--launcher", """sh -c 'head -n1 | "$@"' sh"""]
    done = inquest("conflicts", "items", *launcher, *world.command(), status=3)
    assert "tried 4 times" in done.stderr


def test_a_launchers_failure_is_no_answer(inquest, world):
    launcher = ["--launcher", "sh -c 'echo no route >&2; exit 1'"]
    done = inquest("conflicts", "items", "--journal", "j", *launcher, *world.command(), status=3)
    assert "the launcher exited with status 1" in done.stderr and "no route" in done.stderr
    assert "any of" not in inquest("journal", "j").stdout


def test_a_server_ends_its_children_when_its_input_ends(program, world):
    box = world.command("sleep 600 & echo $! $$ $PPID > pids; wait")
    launcher = ["--launcher", "setsid -fw"]  # out of the watchdog's reach, as on another host
    with subprocess.Popen([program, "conflicts", "items", *launcher, *box]) as run:
        world.wait_until(world.noted_processes)
        run.kill()
    world.wait_until(world.all_ended)


@pytest.mark.parametrize("how", ["command", "worker", "launcher", "served"])
def test_exit_3_quotes_the_standard_error_of_runs_that_ended_well(inquest, program, world, how):
    """Only the first run complains, and no graph has 1,000 edges among 20 items."""
    text = r"mkdir once 2>&- && printf 'no \377licence\n' >&2; echo 1000"
    command = ["--", "sh", "-c", text]
    box = {
        "command": command,
        "worker": world.worker("reply['answer'] = 1000; count > 1 or os.write(2, b'no ?licence')"),
        "launcher": ["--launcher", "env", *command],
        "served": ["--worker", "--", program, "serve", *command],
    }[how]
    done = inquest("graph", "items", "--ask", "count", *box, status=3)
    assert done.stderr.count("standard error ended with:\n    no ?licence\n") == 1


def test_standard_error_is_quoted_once(inquest, world):
    box = world.command("echo no licence >&2; exit 127")
    for launcher in [], ["--launcher", "env"]:
        done = inquest("conflicts", "items", *launcher, *box, status=3)
        assert done.stderr.count("standard error ended with:\n    no licence\n") == 1


@pytest.mark.parametrize("number", ["inf", "nan"])
def test_what_python_writes_for_no_number_is_too_far(inquest, world, number):
    box = world.worker(f"reply['answer'] = float('{number}'); reply['stderr'] = '\"NaN\" Infinity'")
    done = inquest("serve", *box, input='{"id":1,"ask":"distance","items":["a","b"]}')
    assert json.loads(done.stdout) == {"id": 1, "answer": None, "stderr": '"NaN" Infinity'}
    inquest("serve", *box, input='{"id":1,"ask":"count","items":["a","b"]}', status=3)
