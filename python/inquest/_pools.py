"""What conflicts() and graph() share when they are given a number of rounds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from ._errors import BadInput
from ._library import Items, T, ffi, lib
from ._result import Drawable
from ._run import Run


@dataclass(frozen=True, kw_only=True)
class Pooled(Drawable, Generic[T]):
    """A result that has probabilities, if it was found in a fixed number of rounds."""

    probabilities: list[float] | None = field(default=None, repr=False)  # by conflict or edge
    # What is in doubt, whether or not it is part of the result, with its probability.
    doubtful: dict[tuple[T, ...], float] = field(default_factory=dict, repr=False)
    next_round: int | None = field(default=None, repr=False)  # after doubt: what one more takes


def check_rounds(rounds: int | None, expect: int | None, **unfit: object) -> None:
    """`unfit` are the arguments that must be false beside `rounds`."""
    for name, value in {"rounds": rounds, "expect": expect}.items():
        if value is not None and value < 1:
            raise BadInput(f"{name} must be at least 1")
    if rounds is None and expect is not None:
        raise BadInput("expect needs rounds")
    for name, given in unfit.items():
        if given and rounds is not None:
            raise BadInput(f"{name} does not go with rounds")


def learn_in_rounds(
    run: Run, kind: int, rounds: int, max_items: int | None, expect: int | None
) -> str:
    """The result as JSON, from a run that has started."""
    settings = {
        "kind": kind,
        "rounds": rounds,
        "max_items": max_items or 0,
        "expected": expect or 0,
    }
    found = run.learn("pools", ffi.new("inq_pools_options *", settings))
    return run.write(
        "tsv" if kind <= lib.INQ_POOLS_CONFLICTS else "edges", lib.inq_pools_write, found
    )


def pooled_fields(run: Run, items: Items[Any], result: Mapping[str, Any]) -> dict[str, Any]:
    """Those of Pooled."""
    doubtful = result.get("doubtful", [])
    return {
        "probabilities": result.get("probabilities"),
        "doubtful": {items.named(each["items"]): each["probability"] for each in doubtful},
        "next_round": run.report.get("next_round") or None,
    }
