"""The examples, on the real compiler and the real pytest."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def demo(program, root):
    def run(name):
        environment = {
            **os.environ,
            "PYTHON": sys.executable,
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        done = subprocess.run(
            [root / "examples" / name / "demo.sh", program],
            capture_output=True,
            encoding="utf-8",
            env=environment,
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


def test_pytest_pollution(demo):
    conflicts, said = demo("pytest-pollution")
    assert [line.replace("test_shop.py::", "") for line in conflicts] == [
        "test_price_in_dollars\ttest_default_currency",
        "test_selling_out\ttest_tea_is_in_stock",
    ]
    assert "test_shop.py::test_price_in_dollars, test_shop.py::test_selling_out" in said


def test_the_third_polluter_is_masked(root):
    """The demo with --masked takes 200 runs of pytest, so this checks what it would rest on."""

    def status(*tests):
        ids = [f"test_shop.py::test_{name}" for name in tests]
        return subprocess.run(
            [sys.executable, "-B", "-m", "pytest", *ids],
            capture_output=True,
            cwd=root / "examples/pytest-pollution",
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        ).returncode

    assert status("coupon_is_accepted", "no_coupons_at_first") == 1
    assert status("coupon_is_accepted", "coupons_expire", "no_coupons_at_first") == 0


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
