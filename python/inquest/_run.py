"""One run of a learner: the stack of oracles, the journal, and how the run ended."""

from __future__ import annotations

import functools
import inspect
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Literal, TypedDict, TypeVar, cast

from ._box import Box, Call
from ._errors import BadInput, BudgetSpent
from ._identity import follow, identify
from ._library import Items, Scope, check, error_of, ffi, lib
from ._result import Cost

R = TypeVar("R")

EXECUTOR_ROUND = 8
BRIEF_SECONDS = 60  # the answers of a shorter run are not worth a file


class RunOptions(TypedDict, total=False):
    """The keyword arguments of every learner."""

    journal: str | os.PathLike[str] | Literal[False] | None
    """Keeps every answer, and reuses those it holds. By default a fresh file, which is removed
    after a finished run of under a minute. False keeps none."""
    trust_journal: bool
    """Reuses a journal although the callable, its code or its data have changed."""
    budget: int | None
    """The most answers to use, reused ones included."""
    executor: Executor | None
    """Answers the questions of a round at the same time."""
    round: int | None
    """Questions formed before their answers are needed: 1, or 8 with an executor."""
    seed: int | None
    reliable: bool
    """Promises that every answer is true, so that none needs repeating."""


class Run(Scope):
    def __init__(self, learner: Callable[..., Any], options: RunOptions) -> None:
        super().__init__()
        self.keywords = {*inspect.signature(learner).parameters}
        if "options" in self.keywords:
            self.keywords |= RunOptions.__optional_keys__
        for name in options.keys() - RunOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        for name, least in {"budget": 1, "round": 1, "seed": 0}.items():
            if (value := options.get(name)) is not None and cast(int, value) < least:
                raise BadInput(f"{name} must be at least {least}")
        self.options, self.began = options, time.monotonic()
        self.box = Box(options.get("executor"))
        self.journal: Any = None
        self.shortfall: Exception | None = None

    def start(
        self,
        function: Callable[..., Any],
        pose: Callable[[Any], Call],
        items: Items[Any] | None,
        meaning: str = "",
        fresh: bool = False,
    ) -> None:
        """Makes `oracle` and `plan`. `pose` turns a question into a call of `function`."""
        options = self.options
        if not callable(function):
            raise TypeError(f"the black box must be callable, not {function!r}")
        seed, size = options.get("seed"), options.get("round")
        run = ffi.new("inq_run *", {"fresh": fresh, "trust": options.get("trust_journal", False)})
        run.seed_chosen, run.round_chosen = seed is not None, size is not None
        run.seed = secrets.randbits(32) if fresh and seed is None else seed or 0
        run.round = size or (EXECUTOR_ROUND if options.get("executor") else 1)
        if options.get("journal") is not False:
            identity = identify(function)
            run.box = self.string(f"Python's {identity} {meaning}".strip())
            self.open_journal(options.get("journal") or None)
            check(lib.inq_journal_begin(self.journal, run), self.keywords)
            self.callback(follow, function, identity)

        named = self.make("items", lib.inq_items_from_names, items.names) if items else ffi.NULL
        slot = self.slot("oracle")
        self.box.open(self, pose, slot)
        check(lib.inq_oracle_add_meter(slot, ffi.NULL, ffi.NULL))
        if self.journal:
            check(lib.inq_oracle_add_journal(slot, self.journal, named))
        if options.get("budget"):
            check(lib.inq_oracle_add_budget(slot, options["budget"]))
        check(lib.inq_oracle_add_cache(slot))
        self.adopt(slot[0], run.seed, run.round)

    def adopt(self, oracle: Any, seed: int, round: int) -> None:
        # Coming back to Python now and then is what lets Ctrl-C stop a long computation.
        progress = self.box.callback(self, "inq_status(void *, double)", lambda *_: None)
        self.oracle = oracle
        self.plan = ffi.new("inq_plan *", {"seed": seed, "round": round, "progress": progress})
        self.plan.reliable = bool(self.options.get("reliable"))
        self.plan.errors = self.errors = ffi.new("inq_error_rate *")

    def open_journal(self, named: str | os.PathLike[str] | None) -> None:
        if named is None:
            folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
            (folder / "inquest").mkdir(mode=0o700, parents=True, exist_ok=True)
            stamp = time.strftime("%Y%m%d-%H%M%S-")
            file, path = tempfile.mkstemp(".db", stamp, folder / "inquest")
            os.close(file)
            self.push(functools.partial(self.settle_own_journal, path))
        self.journal = self.make("journal", lib.inq_journal_open, os.fsencode(named or path), True)
        self.callback(self.count_answers)

    def count_answers(self) -> None:
        self.holds_answers = lib.inq_journal_size(self.journal) > 0

    def settle_own_journal(self, path: str, _: Any, error: BaseException | None, __: Any) -> None:
        is_brief = time.monotonic() - self.began < BRIEF_SECONDS
        note = (
            f"inquest kept the answers so far; to reuse them, pass journal={path!r}, "
            "with trust_journal=True if you change the callable"
        )
        if not (self.journal and self.holds_answers) or (is_brief and not error):
            os.unlink(path)
        elif hasattr(error, "add_note"):
            error.add_note(note)  # type: ignore[union-attr]
        else:
            print(note, file=sys.stderr)

    def end(self, status: int, made: Any = True) -> None:
        """Raises the learner's failure, unless it ran out of budget and `made` a result."""
        if self.box.failure is not None:
            raise self.box.failure
        if status == lib.INQ_BUDGET_SPENT and made:
            self.shortfall = error_of(status)
            return
        check(status, self.keywords)
        if self.journal:
            check(lib.inq_journal_finish(self.journal))

    def outcome(self, verdict: str, brute_force: float | None) -> dict[str, Any]:
        """The fields that every result has."""
        facts, seconds = lib.inq_oracle_facts(self.oracle), time.monotonic() - self.began
        cost = Cost(
            facts.questions,
            facts.reused,
            facts.rounds,
            seconds,
            self.plan.seed,
            brute_force,
            self.errors.checked,
            self.errors.wrong,
        )
        return {"verdict": "unfinished" if self.shortfall else verdict, "cost": cost}

    def give(self, result: R) -> R:
        """An unfinished result comes inside an exception, so that nobody takes it for whole."""
        if isinstance(self.shortfall, BudgetSpent):
            self.shortfall.result = result
            raise self.shortfall
        return result
