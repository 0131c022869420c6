"""The pytest plugin, on the real pytest. examples/pytest-pollution has a whole search."""

import importlib.util
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

AWKWARD = r"""
import os, unittest, pytest

@pytest.fixture(scope="module")
def shared():
    yield []
    raise OSError

@pytest.fixture
def own():
    yield
    raise OSError

def test_teardown(own):
    pass

@pytest.mark.parametrize("text", ["a b", "x::y[z]", "'$(q)\"\n\t", "é", "-k"])
def test_odd(shared, text):
    shared.append(text)

def test_victim(shared):
    assert not shared

def test_kills():
    os._exit(0)

def test_skips():
    pytest.skip()

@pytest.mark.xfail
def test_known():
    assert False

class Old(unittest.TestCase):
    def test_method(self):
        pass
"""
PLAIN = "def test_one(): pass\ndef test_two(): pass\n"


@pytest.fixture
def run_pytest(library, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(*arguments, status):
        command = [sys.executable, "-m", "pytest", "-p", "pytest_inquest", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def suite_with(*arguments):
    from pytest_inquest._suite import Suite

    given = SimpleNamespace(args=("-p", "pytest_inquest", *arguments), dir=Path.cwd())
    return Suite(SimpleNamespace(invocation_params=given))


def test_it_does_nothing_unless_asked(run_pytest):
    Path("test_it.py").write_text(
        "import sys\n"
        "def test_it(): assert [m for m in sys.modules if 'inquest' in m] == ['pytest_inquest']"
    )
    assert "inquest:" not in run_pytest(status=0)
    assert "--inquest-seed needs --inquest" in run_pytest("--inquest-seed=1", status=4)


def test_a_suite_that_cannot_be_collected(run_pytest):
    Path("test_it.py").write_text("import no_such_module")
    assert "No module named 'no_such_module'" in run_pytest("--inquest", status=2)


def test_the_report_replaces_no_other_file(run_pytest):
    Path("test_it.py").write_text(PLAIN)
    assert "is no report" in run_pytest("--inquest", "--inquest-report", "test_it.py", status=4)
    assert Path("test_it.py").read_text() == PLAIN


def test_a_test_with_a_changing_id_is_named(run_pytest):
    Path("test_it.py").write_text(
        "import os, pytest\ndef test_one(): pass\n"
        "@pytest.mark.parametrize('n', [os.getpid()])\ndef test_pid(n): pass\n"
    )
    words = ["--inquest", "--inquest-orders=1", "--inquest-report=report"]
    assert "give them fixed ids:\n  test_it.py::test_pid[" in run_pytest(*words, status=0)

    from pytest_inquest._search import check_report

    check_report(Path("report"))  # the next search may replace it


def test_awkward_tests_run_in_the_order_given(run_pytest):
    Path("test_awkward.py").write_text(AWKWARD)
    Path("test_plain.py").write_text(PLAIN)
    suite = suite_with("-x", "--inquest", "--inquest-seed", "1")
    teardown, *odd, victim, kills, skips, known, method, one, two = suite.collect()
    assert [has_fixture for test in (victim, one) for _, has_fixture in test.groups[-1:]] == [1, 0]

    order = [odd[0], two, *odd[:0:-1], victim, skips, known, method, teardown, kills, one]
    assert suite.run(order) == [False] * 6 + [True, None, False, False, True]
    shown = subprocess.run(suite.command((*odd, victim)), shell=True, capture_output=True)
    assert b"1 failed, 5 passed" in shown.stdout


@pytest.mark.parametrize(
    ("plugin", "options"),
    [
        ("random_order", ["-p", "random_order.plugin", "--random-order"]),
        ("xdist", ["-p", "xdist.plugin", "-n", "2"]),
    ],
)
def test_other_plugins_do_not_change_the_order(run_pytest, plugin, options):
    if not importlib.util.find_spec(plugin):
        pytest.skip(f"{plugin} is not installed")
    Path("test_it.py").write_text(
        "import pytest\nseen = []\n"
        "@pytest.mark.parametrize('n', range(9))\n"
        "def test_it(n): seen.append(n); assert seen == [*range(8, n - 1, -1)]\n"
    )
    suite = suite_with(*options)
    assert suite.run(sorted(suite.collect(), key=str, reverse=True)) == [False] * 9
