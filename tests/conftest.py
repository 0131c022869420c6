"""What the tests of the command share."""

import importlib
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def data():
    """Real inputs under other people's licences, where a copy lies beside the project."""
    folder = Path(os.environ.get("INQUEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no outside data: set INQUEST_DATA")
    return folder


@pytest.fixture
def program(tmp_path, monkeypatch):
    """The command's path. The test runs in an empty folder, which also takes the journals."""
    path = Path(os.environ.get("INQUEST", ROOT / "build" / "inquest")).resolve()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("INQUEST", str(path))
    return str(path)


@pytest.fixture
def library(program):
    """The Python package, for a test that also runs the command."""
    if os.environ.get("INQUEST_SANITIZE"):
        pytest.skip("Python cannot load an instrumented library")
    return importlib.import_module("inquest")


@pytest.fixture
def inquest(program):
    """Runs the command and checks its exit status, unless that is None."""

    def run(*arguments, status=0, input="", **options):
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            **options,
        )
        assert status in (None, done.returncode), done.stderr
        return done

    return run
