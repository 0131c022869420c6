"""A Python callable as an oracle."""

from __future__ import annotations

import contextlib
import functools
import math
import operator
import re
import uuid
from collections.abc import Callable
from concurrent.futures import Executor, Future
from numbers import Real
from queue import Empty, SimpleQueue
from types import MethodType
from typing import Any

from ._errors import BoxBroke, CannotTell
from ._library import Scope, bytes_of, check, ffi, lib

# A question as a function and its arguments, so that an executor can send it elsewhere.
Call = tuple[Callable[..., Any], tuple[Any, ...]]


class Unique:
    """A function for one call, unlike any other, so that an executor such as Dask's cannot answer
    from its cache. It unpickles as the bare function, so the far side needs no inquest."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.__name__ = function, f"question-{uuid.uuid4().hex}"

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, ((self.function, self.__name__), 0)


def uncached(function: Any) -> Any:
    """The function behind a cache of functools or joblib, or itself if it has none."""
    if hasattr(type(function), "cache_info"):
        return uncached(function.__wrapped__)
    if hasattr(type(function), "call_and_shelve"):
        return uncached(function.func)
    if isinstance(function, MethodType):
        inner = uncached(function.__func__)
        return function if inner is function.__func__ else MethodType(inner, function.__self__)
    if isinstance(function, functools.partial):
        inner = uncached(function.func)
        if inner is not function.func:
            return functools.partial(inner, *function.args, **function.keywords)
    return function


def call_uncached(function: Callable[..., Any], *arguments: Any) -> Any:
    """Unwraps at the last moment, since the function behind a cache cannot be pickled."""
    return uncached(function)(*arguments)


class Box:
    """Exceptions cannot cross C, so the first is kept in `failure` while the learner unwinds."""

    def __init__(self, executor: Executor | None) -> None:
        self.executor = executor
        self.failure: BaseException | None = None
        self.wires: dict[str, int] = {}  # the place of each in an answer to "perturb"
        # A control question that a good callable may fail on, which counts as "cannot tell".
        self.is_optional: Callable[[Any], bool] = lambda _question: False

    def callback(self, scope: Scope, signature: str, function: Callable[..., None]) -> Any:
        def status(*arguments: Any) -> int:
            function(*arguments)
            return int(lib.INQ_OK)

        # cffi's handler also catches a Ctrl-C that strikes before the function's first line.
        def keep(_kind: object, error: BaseException, _traceback: object) -> int:
            if self.failure is None:
                self.failure = error
            return int(lib.INQ_BOX_BROKE if isinstance(error, Exception) else lib.INQ_INTERRUPTED)

        return scope.keep(ffi.callback(signature, status, lib.INQ_INTERRUPTED, keep))

    def open(self, scope: Scope, to_call: Callable[[Any], Call]) -> Any:
        self.to_call = to_call
        answer = self.answer_together if self.executor else self.answer_in_turn
        function = self.callback(scope, "inq_status(void *, const inq_round *)", answer)
        kind = scope.keep(ffi.new("inq_oracle_type *", {"answer": function}))
        return scope.make("oracle", lib.inq_oracle_new, kind, ffi.NULL)

    def call_for(self, question: Any) -> Call:
        function, arguments = self.to_call(question)
        if question.attempt and uncached(function) is not function:
            return functools.partial(call_uncached, function), arguments
        return function, arguments

    def answer_in_turn(self, _self: Any, round: Any) -> None:
        for index in open_questions(round):
            check(lib.inq_round_pause(round))
            function, arguments = self.call_for(round.questions[index])
            self.deliver(round, index, function, *arguments)

    def answer_together(self, _self: Any, round: Any) -> None:
        assert self.executor
        pending: dict[Future[Any], int] = {}
        finished: SimpleQueue[Future[Any]] = SimpleQueue()
        future: Future[Any] | None = None
        try:
            for index in open_questions(round):
                function, arguments = self.call_for(round.questions[index])
                future = self.executor.submit(Unique(function), *arguments)
                pending[future] = index
                future.add_done_callback(finished.put)
            while pending:
                future = next_finished(round, finished)
                self.deliver(round, pending.pop(future), future.result)
        except BaseException as error:
            self.failure = error
            started = {call: index for call, index in pending.items() if not call.cancel()}
            # Ctrl-C also kills the programs that threads are running, which then seem to fail.
            if isinstance(error, Exception) or raised_by(future, error):
                self.keep_started(round, started)
            raise

    def keep_started(self, round: Any, started: dict[Future[Any], int]) -> None:
        """Keeps each answer that was paid for, as it arrives, even if other calls fail."""
        finished: SimpleQueue[Future[Any]] = SimpleQueue()
        for future in started:
            future.add_done_callback(finished.put)
        for _ in started:
            future = next_finished(round, finished)
            with contextlib.suppress(Exception):
                if isinstance(future.exception(), CannotTell | None):
                    self.deliver(round, started[future], future.result)

    def deliver(
        self, round: Any, index: int, function: Callable[..., Any], *arguments: Any
    ) -> None:
        answer = ffi.new("inq_answer *", {"reply": lib.INQ_ANSWERED})
        question = round.questions[index]
        try:
            self.fill(answer, question.ask, function(*arguments))
        except Exception as error:
            if not (isinstance(error, CannotTell) or self.is_optional(question)):
                raise
            answer.reply = lib.INQ_CANNOT_TELL
        check(lib.inq_round_deliver(round, index, answer[0]))

    def fill(self, answer: Any, ask: int, value: Any) -> None:
        if ask == lib.INQ_ASK_PERTURB:
            self.fill_readings(answer, value)
        elif ask != lib.INQ_ASK_EQUIVALENT:
            answer.value = number_of(ask, value)
        elif isinstance(value, str):
            check(lib.inq_string_copy(bytes_of(value), ffi.addressof(answer, "counterexample")))
        elif value is not None:
            raise BoxBroke(f"the teacher returned {value!r}, where a graph or None was expected")

    def fill_readings(self, answer: Any, readings: Any) -> None:
        """Takes anything with items(), such as a pandas Series."""
        if not hasattr(readings, "items"):
            raise BoxBroke(f"the black box returned {readings!r:.200}, where a dict was expected")
        values = [math.nan] * len(self.wires)
        for wire, reading in readings.items():
            if str(wire) not in self.wires:
                raise BoxBroke(f"the black box read {wire!r:.200}, which is not among the wires")
            if (level := level_of(reading)) is not None:
                values[self.wires[str(wire)]] = number_of(lib.INQ_ASK_PERTURB, level)
        check(lib.inq_answer_new_values(answer, len(values)))
        answer.values[0 : len(values)] = values


def open_questions(round: Any) -> list[int]:
    return [index for index in range(round.size) if round.answers[index].reply == lib.INQ_OPEN]


def next_finished(round: Any, finished: SimpleQueue[Future[Any]]) -> Future[Any]:
    while True:
        if finished.empty():
            check(lib.inq_round_pause(round))
        try:
            return finished.get(timeout=0.2)
        except Empty:
            continue


def raised_by(future: Future[Any] | None, error: BaseException) -> bool:
    return bool(future and future.done() and not future.cancelled() and future.exception() is error)


def truth_of(value: Any) -> bool:
    """Refuses what is true whatever it says, such as "no", NaN or a CompletedProcess."""
    has_truth = hasattr(value, "__bool__") or hasattr(value, "__len__")
    misleads = isinstance(value, str | bytes) or (isinstance(value, Real) and value != value)
    if misleads or not (has_truth or isinstance(value, re.Match)):
        raise BoxBroke(f"the black box returned {value!r:.200}, where True or False was expected")
    return bool(value)


def level_of(reading: Any) -> Any:
    """None for what stands for no reading: None, NaN or pandas's NA."""
    is_missing = type(reading).__name__ == "NAType" or (
        isinstance(reading, Real) and reading != reading
    )
    return None if is_missing else reading


def number_of(ask: int, value: Any) -> float:
    if lib.inq_ask_answer_type(ask) == lib.INQ_ANSWER_YES_OR_NO:
        return truth_of(value)
    is_missing = value is None or (isinstance(value, Real) and value != value)
    if is_missing and ask == lib.INQ_ASK_DISTANCE:
        return math.inf
    try:
        return float(value)
    except (TypeError, ValueError):
        raise BoxBroke(
            f"the black box returned {value!r:.200}, where a number was expected"
        ) from None
