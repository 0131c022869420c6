"""`pytest --inquest` itself. This process imports no test: it only starts runs, and reports."""

from __future__ import annotations

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import inquest
import pytest

from ._suite import Suite, Test, Unusable

REPORT_START = b'{\n "verdict"'
HEADINGS = {
    "failing": "Failed alone and in every order",
    "flaky": "Flaky, since one order gave both outcomes",
    "lasting": "Passed at first and has failed ever since; look for files that some test leaves",
    "unexplained": "Failed now and then, with no cause found; flaky, most likely",
}


def main(config: pytest.Config) -> int | pytest.ExitCode:
    option, suite = config.option, Suite(config)
    for name in ("orders", "jobs"):
        if (value := config.getoption(f"inquest_{name}")) is not None and value < 1:
            raise pytest.UsageError(f"--inquest-{name} must be at least 1")
    if option.inquest_report:
        check_report(Path(option.inquest_report))
    try:
        found = search(suite, option)
    except Unusable as error:
        print(f"{error}\ninquest: pytest ran no test, for the reason above", file=sys.stderr)
        return error.status if error.status > 1 else pytest.ExitCode.INTERNAL_ERROR
    except (inquest.BadInput, OSError) as error:
        raise pytest.UsageError(str(error)) from None
    except inquest.Error as error:
        print(f"inquest: {error}", file=sys.stderr)
        return pytest.ExitCode.INTERNAL_ERROR
    except KeyboardInterrupt:
        hint = "; the same command goes on from here" if option.inquest_journal else ""
        print(f"\ninquest: interrupted{hint}", file=sys.stderr)
        return pytest.ExitCode.INTERRUPTED

    findings = [describe(suite, finding) for finding in found.findings]
    show(findings)
    if suite.renamed:
        print("Not searched, since other runs did not collect them; give them fixed ids:")
        print(*(f"  {name}\n" for name in sorted(suite.renamed)), sep="")
    print(*(f"inquest: {line}" for line in found.summary.splitlines()), sep="\n")
    if option.inquest_report:
        report = {"verdict": found.verdict, "shown": found.shown, **asdict(found.cost)}
        report |= {"tests": len(found.items), "executed": found.executed, "findings": findings}
        Path(option.inquest_report).write_text(json.dumps(report, indent=1) + "\n")
    if option.inquest_journal:  # its outcomes would be stale after any change to the code
        Path(option.inquest_journal).unlink()
    return pytest.ExitCode.TESTS_FAILED if findings else pytest.ExitCode.OK


def check_report(path: Path) -> None:
    """In `--inquest-report test_a.py`, the file was meant to select tests."""
    if not path.resolve().parent.is_dir():
        raise pytest.UsageError(f"--inquest-report: {path} lies in no folder")
    if path.is_dir() or (
        path.is_file() and not REPORT_START.startswith(path.read_bytes()[: len(REPORT_START)])
    ):
        raise pytest.UsageError(f"--inquest-report would overwrite {path}, which is no report")


def search(suite: Suite, option: Any) -> inquest.Order[Test]:
    tests, jobs = suite.collect(), option.inquest_jobs
    print(f"inquest: running {len(tests):,} tests in many orders", flush=True)
    started: list[int] = []

    def run(some: list[Test]) -> list[bool | None]:
        started.append(len(some))
        status(f"run {len(started):,}, {sum(started) / len(tests):.1f} times the suite")
        return suite.run(some)

    try:
        with ThreadPoolExecutor(jobs) if jobs else nullcontext() as executor:
            return inquest.order(
                tests,
                run,
                orders=option.inquest_orders,
                alone=bool(option.inquest_alone),
                groups=lambda test: test.groups,
                executor=executor,
                round=jobs,
                seed=option.inquest_seed,
                journal=option.inquest_journal or False,
                trust_journal=True,
            )
    finally:
        status("")


def status(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


def describe(suite: Suite, finding: inquest.Finding[Test]) -> dict[str, Any]:
    """With the commands in which an order-dependent test fails and passes."""
    commands = {}
    if finding.after:
        alone, after = (suite.command((*tests, finding.item)) for tests in ((), finding.after))
        fails, passes = (after, alone) if finding.role == "victim" else (alone, after)
        commands = {"fails": fails, "passes": passes}
    names = [test.name for test in finding.after]
    return {"role": finding.role, "item": finding.item.name, "after": names, **commands}


def show(findings: list[dict[str, Any]]) -> None:
    for finding in findings:
        others = " and then ".join(finding["after"])
        if finding["role"] == "victim":
            print(f"\nVictim: {finding['item']}\n  passes alone, and fails after {others}")
            print(f"  fails:  {finding['fails']}")
        elif finding["role"] == "brittle":
            print(f"\nBrittle: {finding['item']}\n  fails alone, and needs {others} to run first")
            print(f"  fails:  {finding['fails']}\n  passes: {finding['passes']}")
    for role, heading in HEADINGS.items():
        if names := [finding["item"] for finding in findings if finding["role"] == role]:
            print(f"\n{heading}:", *names, sep="\n  ")
    print()
