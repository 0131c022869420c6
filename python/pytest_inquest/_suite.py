"""The user's suite as a black box: each run is a fresh pytest, with the user's own arguments."""

from __future__ import annotations

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from . import ENVIRONMENT, SETTINGS

OUTCOMES = {"failed": True, "passed": False, "skipped": None, "missing": None}


@dataclass(frozen=True)
class Test:
    name: str
    groups: tuple[tuple[int, bool], ...]  # outermost first: a number, and whether it has a fixture

    def __str__(self) -> str:
        """The library takes no name with a tab or a line break."""
        return json.dumps(self.name)[1:-1]


class Unusable(Exception):
    """A run of pytest that did not get to its tests."""

    def __init__(self, status: int, output: Path) -> None:
        super().__init__(output.read_text(errors="replace"))
        self.status = status


def without_search(arguments: tuple[str, ...]) -> list[str]:
    with_value = {f"--inquest-{name}" for name in SETTINGS if "metavar" in SETTINGS[name]}
    kept, words = [], iter(arguments)
    for word in words:
        if word in with_value:
            next(words, None)
        elif word != "--inquest" and not word.startswith("--inquest-"):
            kept.append(word)
    return kept


class Suite:
    def __init__(self, config: pytest.Config) -> None:
        given = tuple(map(str, config.invocation_params.args))
        self.arguments = without_search(given)
        self.folder = config.invocation_params.dir
        self.renamed: set[str] = set()  # as when an id holds the time, or a random number

        # `python -m pytest` finds other modules than `pytest` does, so the runs start alike.
        program = Path(sys.argv[0])
        is_pytest = program.name in ("pytest", "py.test") or program.parent.name == "pytest"
        if is_pytest and tuple(sys.argv[1:]) == given:
            typed = sys.orig_argv[: len(sys.orig_argv) - len(given)]
        else:
            typed = [sys.executable, "-m", "pytest"]
        self.start = [sys.executable, *typed[1:]]
        is_on_path = typed[1:] == [shutil.which(program.name)]
        self.typed = [program.name] if is_on_path else typed

    def command(self, tests: tuple[Test, ...]) -> str:
        """For the user's shell."""
        return shlex.join(self.typed + self.words(f"--inquest-run={test.name}" for test in tests))

    def words(self, options: Iterable[str]) -> list[str]:
        arguments = self.arguments
        end = arguments.index("--") if "--" in arguments else len(arguments)
        return [*arguments[:end], *options, *arguments[end:]]

    @contextmanager
    def started(self, files: dict[str, str]) -> Iterator[tuple[Path, int]]:
        """Runs pytest with a folder that holds these files, and gives the folder and the status."""
        folder = Path(tempfile.mkdtemp(prefix="inquest-"))
        try:
            for name, text in files.items():
                (folder / name).write_text(text)
            # A file and not a pipe, which a server that a test leaves running would hold open.
            with (folder / "output").open("wb") as output:
                status = subprocess.call(
                    self.start + self.words([f"--inquest-folder={folder}"]),
                    cwd=self.folder,
                    env=ENVIRONMENT,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            yield folder, status
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def collect(self) -> list[Test]:
        with self.started({}) as (folder, status):
            listed = (
                json.loads((folder / "suite").read_text()) if (folder / "suite").exists() else []
            )
            if not listed:
                raise Unusable(status, folder / "output")
            return [Test(name, tuple(map(tuple, groups))) for name, groups in listed]

    def run(self, tests: list[Test]) -> list[bool | None]:
        """As inquest.order() wants them: the list stops short of a test that ended the run."""
        order = json.dumps([test.name for test in tests])
        with self.started({"order": order, "outcomes": ""}) as (folder, status):
            words = (folder / "outcomes").read_text().split()
            has_run = any(word != "missing" for word in words[1::2])
            if not has_run and status not in (
                pytest.ExitCode.OK,
                pytest.ExitCode.NO_TESTS_COLLECTED,
            ):
                raise Unusable(status, folder / "output")
        latest = dict(zip(map(int, words[::2]), words[1::2], strict=True))
        self.renamed.update(tests[place].name for place in latest if latest[place] == "missing")
        end = min((place for place in latest if latest[place] == "started"), default=len(tests))
        return [OUTCOMES[latest.get(place, "skipped")] for place in range(end)]
