"""Inside one run of pytest: list the suite, or run some of its tests in a given order.

A search and its runs talk through the files of a folder. If that holds no `order`, the run writes
`suite`. Otherwise it adds a line to `outcomes` as each test starts and ends, so that the search can
tell which test has killed the interpreter.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from traceback import walk_tb
from typing import Any

import pytest

# Tests may replace these in the module os.
os_open, os_write, os_close = os.open, os.write, os.close

SCOPES = {pytest.Class: "class", pytest.Module: "module", pytest.Package: "package"}


def install(config: pytest.Config) -> None:
    option = config.option
    # One process, whatever pytest-xdist was told.
    vars(option).update(numprocesses=0, dist="no", distload=False, tx=[])
    if option.inquest_run:
        config.pluginmanager.register(Order(config, option.inquest_run))
        return
    folder = Path(option.inquest_folder)
    vars(option).update(usepdb=False, trace=False, xmlpath=None, basetemp=str(folder / "tmp"))
    if (folder / "order").exists():
        config.pluginmanager.register(RecordedOrder(config, folder))
    else:
        config.pluginmanager.register(Listing(folder))


def name_of(item: pytest.Item) -> str:
    """The test as it would be typed where pytest was started."""
    _, colons, rest = item.nodeid.partition("::")
    return f"{os.path.relpath(item.path, item.config.invocation_params.dir)}{colons}{rest}"


class Listing:
    """Writes each test's name and groups. A group is a number, and whether it holds a fixture."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        if session.testsfailed and not session.config.option.continue_on_collection_errors:
            return None
        numbers: dict[tuple[str, str], int] = {}
        with_fixture: set[int] = set()
        chains: dict[str, list[int]] = {}
        for item in session.items:
            scopes = scopes_of(item)
            chain = chains[name_of(item)] = []
            for node in item.listchain()[1:]:
                chain.append(numbers.setdefault((str(node.path), node.nodeid), len(numbers)))
                if any(isinstance(node, kind) and SCOPES[kind] in scopes for kind in SCOPES):
                    with_fixture.add(chain[-1])
        # Sorting brings together a file that a plugin has scattered, and changes nothing else.
        suite = [
            (name, [(number, number in with_fixture) for number in chains[name][:-1]])
            for name in sorted(chains, key=chains.__getitem__)
        ]
        (self.folder / "suite").write_text(json.dumps(suite))
        return True


def scopes_of(item: pytest.Item) -> set[str]:
    definitions = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    return {fixture.scope for overrides in definitions.values() for fixture in overrides}


class Order:
    """Runs just these tests, in this order, whatever pytest and other plugins would prefer."""

    def __init__(self, config: pytest.Config, names: list[str]) -> None:
        self.names = names
        self.items: dict[pytest.Item, str] = {}
        start = config.invocation_params.dir
        self.files = {os.path.abspath(start / name.partition("::")[0]) for name in names}
        vars(config.option).update(maxfail=0, lf=False, stepwise=False, stepwise_skip=False)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        is_wanted = str(collection_path) in self.files or collection_path.name == "__init__.py"
        return None if is_wanted or collection_path.is_dir() else True

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.items = {item: name_of(item) for item in session.items}
        items = {name: item for item, name in self.items.items()}
        session.items[:] = [items[name] for name in self.names if name in items]
        for name in self.names:
            if name not in items:
                self.miss(session, name)

    def miss(self, session: pytest.Session, name: str) -> None:
        if not session.testsfailed:
            raise pytest.UsageError(f"--inquest-run: no test was collected as {name}")


class RecordedOrder(Order):
    def __init__(self, config: pytest.Config, folder: Path) -> None:
        super().__init__(config, json.loads((folder / "order").read_text()))
        config.option.continue_on_collection_errors = True
        self.log = str(folder / "outcomes")
        self.places = {name: place for place, name in enumerate(self.names)}
        self.outcomes: set[str] = set()
        self.is_own = True

    def record(self, name: str, word: str) -> None:
        log = os_open(self.log, os.O_WRONLY | os.O_APPEND)
        os_write(log, f"{self.places[name]} {word}\n".encode())
        os_close(log)

    def miss(self, session: pytest.Session, name: str) -> None:
        """A file that cannot be imported without some other has tests that fail without it."""
        self.record(name, "failed" if session.testsfailed else "missing")

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """What --last-failed remembers stays that of the user's own last run."""
        for name in ("lfplugin", "nfplugin"):
            if session.config.pluginmanager.has_plugin(name):
                session.config.pluginmanager.unregister(name=name)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Any:
        self.outcomes = set()
        self.record(self.items[item], "started")
        if (yield).excinfo is None:
            words = [word for word in ("failed", "passed") if word in self.outcomes]
            self.record(self.items[item], words[0] if words else "skipped")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        """A shared fixture's teardown falls to whichever test came last, and is not its own."""
        frames = walk_tb(call.excinfo.tb) if call.excinfo and call.when == "teardown" else ()
        owners = [frame.f_locals.get("self") for frame, _ in frames]
        fixtures = [owner for owner in owners if type(owner).__name__ == "FixtureDef"]
        self.is_own = all(fixture.scope == "function" for fixture in fixtures if fixture)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and self.is_own:
            self.outcomes.add("failed")
        elif (report.passed and report.when == "call") or hasattr(report, "wasxfail"):
            self.outcomes.add("passed")
