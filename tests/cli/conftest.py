"""A small hidden world for the tests of the black boxes."""

import sys
import time
from pathlib import Path

import pytest

WORKER = """
import json, os, sys, time
for count, line in enumerate(sys.stdin, 1):
    question = json.loads(line)
    items = set(question["items"])
    reply = {"id": question["id"], "answer": {"i3", "i7"} <= items or {"i12", "i18"} <= items}
    with open("asked", "a") as log:
        log.write(line)
    %s
    print(json.dumps(reply), flush=True)
"""


class World:
    """Twenty items in the file `items`, and two conflicts. Each question is a line of `asked`."""

    result = "i3\ti7\ni12\ti18\n"
    test = (
        'echo "$*" >> asked; case " $* " in *" i3 "*"i7 "*|*" i12 "*"i18 "*) exit 1;; esac; exit 0'
    )

    def command(self, before=":"):
        return ["--", "sh", "-c", f"{before}; {self.test}", "sh"]

    def worker(self, twist=""):
        Path("worker.py").write_text(WORKER % twist)
        return ["--worker", "--", sys.executable, "-S", "worker.py"]

    def fails(self, items):
        return {"i3", "i7"} <= set(items) or {"i12", "i18"} <= set(items)

    def asked(self):
        return len(Path("asked").read_text().splitlines()) if Path("asked").exists() else 0

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def noted_processes(self):
        return Path("pids").read_text().split() if Path("pids").exists() else []

    def all_ended(self):
        """Whether every process listed in the file `pids` is gone, or a zombie."""

        def lives(pid):
            try:
                return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
            except OSError:
                return False

        assert self.noted_processes()
        return not any(map(lives, self.noted_processes()))


@pytest.fixture
def world(program, tmp_path, monkeypatch):
    Path("items").write_text("".join(f"i{number}\n" for number in range(20)))
    Path("scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    yield World()
    World().wait_until(lambda: not list((tmp_path / "scratch").glob("inquest-*")))
