"""The examples, on the real compiler and the real pytest."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def demo(program, root):
    def run(name):
        done = subprocess.run(
            [root / "examples" / name / "demo.sh", program],
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        assert "the rest pass, as a run confirmed" in done.stderr
        return done.stdout.splitlines(), done.stderr

    return run


def assert_commands_fail(conflicts, said):
    commands = [line for line in said.splitlines() if line.startswith("  ")]
    assert len(commands) == len(conflicts)
    for command in commands:
        assert subprocess.run(command, shell=True, capture_output=True).returncode == 1


def test_gcc_options(demo):
    conflicts, said = demo("gcc-options")
    assert {
        "-fsanitize=address\t-fsanitize=thread",
        "-fsanitize=thread\t-fsanitize=leak",
        "-flive-patching=inline-only-static\t-fipa-icf",
    } <= set(conflicts)
    assert_commands_fail(conflicts, said)


def test_c_headers(demo):
    conflicts, said = demo("c-headers")
    assert {"netinet/tcp.h\tlinux/tcp.h", "termios.h\tlinux/termios.h"} <= set(conflicts)
    assert_commands_fail(conflicts, said)


def test_pytest_pollution(library, root, monkeypatch):
    folder = root / "examples/pytest-pollution"
    monkeypatch.setenv("PYTHON", sys.executable)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    options = ["-p", "pytest_inquest", "--inquest-orders", "14", "--inquest-jobs=2"]
    done = subprocess.run(
        [folder / "demo.sh", *options, f"--inquest-report={Path('report').resolve()}"],
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 1, done.stderr
    findings = json.loads(Path("report").read_text())["findings"]
    assert [
        " ".join([each["role"], *each["after"], each["item"]]).replace("test_shop.py::test_", "")
        for each in findings
    ] == [
        "victim price_in_dollars default_currency",
        "victim coupon_is_accepted no_coupons_at_first",
        "brittle delivery coffee_is_in_stock",
    ]
    for finding in findings:
        assert finding["fails"] in done.stdout
        shown = subprocess.run(finding["fails"], shell=True, capture_output=True, cwd=folder)
        assert f"FAILED {finding['item']}".encode() in shown.stdout


def test_bare_pytest_leads_to_the_polluter(inquest, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    Path("test_it.py").write_text(
        "left = []\n"
        "def test_polluter(): left.append(1)\n"
        "def test_bystander(): pass\n"
        "def test_victim(): assert not left\n"
    )
    ids = [f"test_it.py::test_{name}" for name in ("polluter", "bystander", "victim")]
    Path("ids").write_text("\n".join(ids))
    done = inquest("conflicts", "ids", "--", sys.executable, "-m", "pytest", "-q")
    assert done.stdout == f"{ids[0]}\t{ids[2]}\n"


def test_an_option_that_a_later_one_undoes(inquest):
    Path("main.c").write_text("int main(void) { return 0; }\n")
    Path("options").write_text("-O2\n-pg\n-fomit-frame-pointer\n-Wall\n-fno-omit-frame-pointer\n")
    done = inquest("conflicts", "options", "--", "gcc", "{}", "-S", "-o", os.devnull, "main.c")
    assert done.stdout == "-pg\t-fomit-frame-pointer\n"


@pytest.mark.parametrize("seed", range(3))
def test_levels_of_which_the_last_wins(inquest, seed):
    Path("main.c").write_text(
        "#if defined __OPTIMIZE__ && !defined __OPTIMIZE_SIZE__\n#error\n#endif\n"
    )
    Path("options").write_text("-O0\n-O2\n-O3\n-Os\n-g\n-fPIC\n")
    done = inquest("conflicts", "options", "--seed", seed, "--", "gcc", "{}", "-E", "main.c")
    assert done.stdout == "-O2\n-O3\n"


def test_make_keeps_what_it_has_built(inquest):
    Path("main.c").write_text("int main(void) { return 0; }\n")
    Path("options").write_text("-O2\n-pg\n-fomit-frame-pointer\n-Wall\n")
    done = inquest("conflicts", "options", "--", "sh", "-c", 'make main CFLAGS="$*"', status=3)
    assert "the black box keeps state" in done.stderr and done.stdout == ""


def test_a_test_that_fails_only_on_a_fresh_database(inquest):
    Path("ids").write_text("".join(f"test_{i}\n" for i in range(30)))
    once = 'case " $* " in *" test_7 "*" test_20 "*) [ -e db ] || { touch db; exit 1; };; esac'
    done = inquest("conflicts", "ids", "--", "sh", "-c", once, status=3)
    assert "keeps state: nothing has failed since run 1," in done.stderr
