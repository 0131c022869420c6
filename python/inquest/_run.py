"""One run of a learner, through the library's runner."""

from __future__ import annotations

import inspect
import json
import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, Literal, TypedDict, TypeVar, cast

from ._box import Box, Call
from ._errors import BadInput, BudgetSpent
from ._identity import identity_of, steady
from ._inputs import Inputs
from ._library import Items, Scope, check, error_of, ffi, lib, text_of, written
from ._result import Cost, Drawable

R = TypeVar("R")

EXECUTOR_JOBS = 8


class RunOptions(TypedDict, total=False):
    """The keyword arguments of every learner."""

    journal: str | os.PathLike[str] | Literal[False] | None
    """Keeps every answer, and reuses those it holds. By default a fresh file, which is removed
    after a finished run of under a minute. False keeps none."""
    trust_journal: bool
    """Reuses a journal although the callable, its data or a file has changed."""
    budget: int | None
    """The most answers to use, reused ones included."""
    executor: Executor | None
    """Answers the questions of a round at the same time."""
    round: int | None
    """Questions formed before their answers are needed: 1, or 8 with an executor."""
    seed: int | None
    reliable: bool
    """Promises that every answer is true and that no item masks another, which spares repeats."""


def print_note(text: Any) -> None:
    print(f"inquest: {text_of(text)}", file=sys.stderr)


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
        self.options = options
        self.box = Box(options.get("executor"))
        self.page: dict[str, Any] = {"files": []}  # what only a page has, as in inquest/page.h
        self.spent: BudgetSpent | None = None
        self.progress: Callable[[float | None], object] = lambda _: None

    def start(
        self,
        function: Callable[..., Any],
        to_call: Callable[[Any], Call],
        items: Items[Any] | None,
        meaning: str = "",
    ) -> None:
        """Makes `runner` for a callable. `to_call` turns a question into a call of `function`."""
        if not callable(function):
            raise TypeError(f"the black box must be callable, not {function!r}")
        settings: dict[str, Any] = {"jobs": EXECUTOR_JOBS if self.box.executor else 1}
        if (journal := self.options.get("journal")) is not False:
            identity = steady(self, lambda: identity_of(function))
            settings["identity"] = self.string(f"Python's {identity} {meaning}".strip())
            settings["own_journal"] = not journal
            settings |= self.inputs_of(function, items)
        if journal:
            settings["journal"] = self.keep(ffi.new("char[]", os.fsencode(journal)))
        settings["note"] = self.keep(ffi.callback("void(void *, char *, char *)", self.hear))
        self.start_on(self.box.open(self, to_call), items, **settings)

    def hear(self, _context: Any, text: Any, option: Any) -> None:
        """Tells of a callable that seems dead, and of changed files behind the caller's journal.
        The other notes serve the command line."""
        about_journal = not option and self.options.get("journal")
        if about_journal or text_of(option) == "reliable":
            print_note(text)

    def inputs_of(self, function: Callable[..., Any], items: Items[Any] | None) -> dict[str, Any]:
        """The runner's options that say what the answers depend on."""
        inputs = Inputs(function)
        data_digest = int(steady(self, inputs.digest), 16)
        paths = sorted(inputs.paths([*items.numbers] if items else []))
        files = [self.keep(ffi.new("char[]", path)) for path in paths]
        return {"data_digest": data_digest, "files": self.array("char *", [*files, ffi.NULL])}

    def interrupter(self) -> Any:
        """A progress callback. Coming back to Python is what lets Ctrl-C stop a computation."""

        def advance(_context: Any, done: float) -> None:
            self.progress(done if done >= 0 else None)

        return self.box.callback(self, "inq_status(void *, double)", advance)

    def start_on(self, oracle: Any, items: Items[Any] | None, **settings: Any) -> None:
        for name in ("trust_journal", "budget", "seed", "round", "reliable"):
            settings[name] = self.options.get(name) or 0
        settings["seed_chosen"] = self.options.get("seed") is not None
        settings["oracle"], settings["names"] = oracle, items.names if items else ffi.NULL
        settings["progress"] = self.interrupter()
        slot = ffi.new("inq_runner **")
        check(lib.inq_runner_new(ffi.new("inq_runner_options *", settings), slot))
        self.runner, self.outcome = slot[0], lib.inq_runner_outcome(slot[0])
        self.push(self.close_runner)

    def close_runner(self, _kind: Any, error: BaseException | None, _traceback: Any) -> None:
        own = self.outcome.own_journal
        path = os.fsdecode(ffi.string(own)) if own else ""
        lib.inq_runner_close(self.runner, lib.INQ_INTERRUPTED if error else lib.INQ_OK)
        if not os.path.exists(path):
            return
        note = (
            f"inquest kept the answers so far; to reuse them, pass journal={path!r}, "
            "with trust_journal=True if you change the callable"
        )
        if hasattr(error, "add_note"):
            error.add_note(note)  # type: ignore[union-attr]
        else:
            print(note, file=sys.stderr)

    def end(self, status: int, made: Any = True) -> None:
        """Raises the learner's failure, unless it ran out of budget and `made` a result."""
        if self.box.failure is not None:
            raise self.box.failure
        self.advice = text_of(self.outcome.advice).strip()
        if status != lib.INQ_OK:
            error = error_of(status, self.keywords, self.advice)
            if not (isinstance(error, BudgetSpent) and made):
                raise error
            self.spent = error
        self.report = json.loads(text_of(self.outcome.report))
        self.report["seed"] = self.outcome.seed  # the report's is signed

    def learn(self, kind: str, *settings: Any, summary: Any = None) -> Any:
        """The library's result of this kind, as in "graph"."""
        found = self.slot(kind)
        outputs = (found, summary) if summary else (found,)
        self.end(getattr(lib, f"inq_runner_{kind}")(self.runner, *settings, *outputs), found[0])
        return found[0]

    def offer(self, name: str, text: str) -> str:
        """Has the result's page offer this text as a file."""
        self.page["files"].append({"name": name, "text": text})
        return text

    def write(self, extension: str, writer: Any, *arguments: Any) -> str:
        """A result as JSON. Its page offers it in the writer's default format."""
        self.offer(f"result.{extension}", written(writer, *arguments, ffi.NULL))
        return written(writer, *arguments, b"json")

    def result(self, kind: Callable[..., R], **fields: Any) -> R:
        """An unfinished result comes inside an exception, so that nobody takes it for whole."""
        cost = Cost(**{name: self.report.get(name) for name in Cost.__dataclass_fields__})
        words = {
            key: text_of(getattr(self.outcome, key)) for key in ("verdict", "shown", "summary")
        }
        if isinstance(kind, type) and issubclass(kind, Drawable):
            messages = f"{self.advice}\n{words['summary']}".strip()
            fields["_page"] = {**self.report, **self.page, "messages": messages}
        result = kind(cost=cost, **words, **fields)
        if self.spent:
            self.spent.result = result
            raise self.spent
        return result
