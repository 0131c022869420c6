"""The first item of a list or history that fails."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic

from ._library import Items, T, check, ffi, lib
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Bisection(Drawable, Generic[T]):
    culprit: T | None  # None if items that cannot be tested hide it
    candidates: tuple[T, ...] = field(repr=False)  # the culprit, or all that it could be
    probability: float  # that it is among them

    # The share of runs that failed, or the median of the numbers: without it, and with it.
    before: float | None
    after: float | None

    step: float | None = None  # of the numbers
    step_error: float | None = field(default=None, repr=False)  # its standard error


def bisect(
    items: Iterable[T],
    test: Callable[[T], object],
    *,
    measure: bool = False,
    parents: Mapping[T, Iterable[T]] | None = None,
    **options: Unpack[RunOptions],
) -> Bisection[T]:
    """Finds the first item on which `test` is true, even if it is flaky.

    The first item must pass, and the last must fail. With `measure`, `test` gives a noisy number,
    and the result is the first item after its step. `parents` makes the items a history with
    branches, in which each must come after its parents.
    """
    with Run(bisect, options) as run:
        known = Items(run, items)
        settings = ffi.new("inq_bisect_options *", {"measure": measure})
        if parents is not None:
            settings.history = history = run.make("history", lib.inq_history_new)
            for item in known.objects:
                own = [known.number(parent) for parent in parents.get(item, ())]
                check(lib.inq_history_add(history, own, len(own)))

        run.start(test, lambda question: (test, tuple(known.asked(question))), known)
        found = run.slot("culprit")
        run.end(lib.inq_runner_bisect(run.runner, settings, found), found[0])
        text = run.write("txt", lib.inq_culprit_write, found[0], known.names)
        run.page["item_names"] = [*known.numbers]
        result = json.loads(text)
        candidates = known.named(result["candidates"])
        return run.result(
            Bisection,
            culprit=None if candidates[1:] else candidates[0],
            candidates=candidates,
            probability=result["probability"],
            before=result["before" if measure else "failures_before"],
            after=result["after" if measure else "failures_after"],
            step=result.get("step"),
            step_error=result.get("step_error"),
            json=text,
        )
