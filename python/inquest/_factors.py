"""Conflicts among settings that each take one of several values."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._errors import BadInput
from ._library import Items, check, ffi, lib
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class FactorConflicts(Drawable):
    """Each combination or configuration maps factors to their values."""

    conflicts: list[dict[str, Any]]  # the minimal combinations with which every run fails
    witnesses: list[dict[str, Any]] = field(repr=False)  # for each, a configuration that shows it
    passing: dict[str, Any]  # a configuration that passes
    untested: list[dict[str, Any]]  # with these, the black box cannot tell
    implied: list[dict[str, Any]] = field(repr=False)  # these never come without one of the above
    drop: list[tuple[str, Any]] = field(repr=False)  # values without which no conflict is left


def factor_conflicts(
    factors: Mapping[str, Iterable[Any]],
    fails: Callable[[dict[str, Any]], object],
    *,
    forbid: Iterable[Mapping[str, Any]] = (),
    size: int = 2,
    first: bool = False,
    **options: Unpack[RunOptions],
) -> FactorConflicts:
    """Finds every minimal combination of up to `size` values with which `fails` is true.

    `factors` gives each setting's values, the usual one first. `fails` takes a dict with one value
    for each, which holds no combination of `forbid`. `first` stops at one conflict.
    """
    with Run(factor_conflicts, options) as run:
        table = run.make("factors", lib.inq_factors_new)
        pairs: dict[str, tuple[str, Any]] = {}
        for factor, given in factors.items():
            if isinstance(given, str):
                raise BadInput(f"the values of {factor!r} must be a list, not one string")
            values = list(given)
            texts = run.array("char *", [run.string(str(value)) for value in values])
            check(lib.inq_factors_add(table, run.string(str(factor)), texts, len(values)))
            pairs |= {f"{factor!s}={value!s}": (factor, value) for value in values}
        known = Items(run, pairs)

        def named(names: Iterable[str]) -> dict[str, Any]:
            return dict(pairs[name] for name in names)

        forbidden = run.make("conflicts", lib.inq_conflicts_new, known.names)
        for combination in forbid:
            numbers = [known.number(f"{name!s}={value!s}") for name, value in combination.items()]
            check(lib.inq_conflicts_add(forbidden, numbers, len(numbers)))
        settings = ffi.new("inq_factors_options *")
        settings.size, settings.first, settings.forbidden = size, first, forbidden

        run.start(fails, lambda question: (fails, (named(known.asked(question)),)), known)
        found = run.learn("factor_conflicts", table, settings)
        text = run.write("tsv", lib.inq_factor_conflicts_write, found)
        names = json.loads(text)
        lists = ("conflicts", "witnesses", "untested", "implied")
        return run.result(
            FactorConflicts,
            **{key: [named(each) for each in names[key]] for key in lists},
            passing=named(names["passing"]),
            drop=[pairs[name] for name in names["drop"]],
            json=text,
        )
