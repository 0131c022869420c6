"""The pytest plugin: `pytest --inquest` finds the tests that depend on the order.

Every pytest loads this module once inquest is installed. So it stands outside the package inquest,
and imports nothing more until one of its options is given.
"""

from __future__ import annotations

import argparse
import os

import pytest

# From before any conftest.py has changed it, so that each run starts as the user's own would.
ENVIRONMENT = dict(os.environ)

# Those that shape the search, with the keywords for argparse.
SETTINGS: dict[str, dict[str, object]] = {
    "orders": {"type": int, "metavar": "N", "help": "try N orders of the suite (default 26)"},
    "seed": {"type": int, "metavar": "N", "help": "another seed gives other orders (default 0)"},
    "jobs": {"type": int, "metavar": "N", "help": "make N runs at once, if tests can share a host"},
    "alone": {"action": "store_true", "default": None, "help": "also run every test on its own"},
    "journal": {"metavar": "FILE", "help": "keep the outcomes here until the search is finished"},
    "report": {"metavar": "FILE", "help": "write the findings and their cost as JSON"},
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("inquest", "finding order-dependent tests")
    group.addoption(
        "--inquest",
        action="store_true",
        help="find the tests that fail after a polluter, or that need another test to run first",
    )
    for name, keywords in SETTINGS.items():
        group.addoption(f"--inquest-{name}", **keywords)
    group.addoption(
        "--inquest-run",
        action="append",
        metavar="TEST",
        help="run only the tests that are named so, in this order; may repeat",
    )
    group.addoption("--inquest-folder", help=argparse.SUPPRESS)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | pytest.ExitCode | None:
    option = config.option
    if option.inquest_folder or option.inquest_run:
        from . import _in_order

        _in_order.install(config)
    elif not option.inquest:
        for name in SETTINGS:
            if config.getoption(f"inquest_{name}") is not None:
                raise pytest.UsageError(f"--inquest-{name} needs --inquest")
    elif not (option.help or option.version or option.collectonly):
        from . import _search

        return _search.main(config)
    return None
