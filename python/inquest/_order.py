"""Failures that depend on the order of the items."""

from __future__ import annotations

import itertools
import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._box import call_uncached, truth_of
from ._errors import BadInput, BoxBroke
from ._library import Items, T, ffi, lib
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Groups = Sequence[tuple[Hashable, bool]]


@dataclass(frozen=True)
class Finding(Generic[T]):
    role: Literal["victim", "brittle", "failing", "flaky", "lasting", "unexplained"]
    item: T
    after: tuple[T, ...]  # in order: what makes a victim fail, or a brittle test pass


@dataclass(frozen=True, kw_only=True)
class Order(Drawable, Generic[T]):
    items: list[T] = field(repr=False)
    findings: list[Finding[T]]
    executed: int = field(compare=False)  # tests, in all runs together; 0 from shuffle()


def order(
    tests: Iterable[T],
    run: Callable[[list[T]], Iterable[object]],
    *,
    orders: int | None = None,
    alone: bool = False,
    groups: Callable[[T], Groups] | None = None,
    **options: Unpack[RunOptions],
) -> Order[T]:
    """Finds each victim with its polluter, and each brittle test with the test that it needs.

    `run` runs some tests in the order given, from a fresh state. It returns for each whether it
    failed, or None if it was skipped. A list that stops short says that the next test crashed.

    `alone` also runs every test on its own. `groups` gives the nested groups that hold a test, such
    as its file and class, each as a key and whether its tests share a fixture and so must stay
    together. The tests of a group must be listed together.
    """
    with Run(order, options) as learner:
        known = Items(learner, tests)
        settings = ffi.new("inq_order_options *", {"orders": orders_of(orders), "alone": alone})
        if groups:
            chains = [(), *map(groups, known.objects)]
            shared = itertools.starmap(boundary, itertools.pairwise(chains))
            settings.boundaries = learner.array("inq_order_boundary", shared)

        learner.box.wires = known.numbers
        learner.start(run, lambda question: (outcomes, (run, known.asked(question))), known)
        return result_of(learner, known, learner.learn("order", settings))


def shuffle(
    items: Iterable[T],
    fails: Callable[[list[T]], object],
    *,
    orders: int | None = None,
    first: bool = False,
    victim: T | None = None,
    **options: Unpack[RunOptions],
) -> Order[T]:
    """Finds orders of the items on which `fails` is true, each reduced to the items that matter.

    `first` stops at one. A `victim` comes last in every call.
    """
    with Run(shuffle, options) as learner:
        known = Items(learner, items)
        settings = ffi.new("inq_shuffle_options *", {"orders": orders_of(orders), "first": first})
        settings.victim = learner.string(None if victim is None else str(victim))
        learner.start(fails, lambda question: (fails, (known.asked(question),)), known)
        found = learner.slot("order")
        learner.end(lib.inq_runner_shuffle(learner.runner, settings, found), found[0])
        return result_of(learner, known, found[0])


def orders_of(orders: int | None) -> int:
    if orders is not None and not 1 <= orders <= lib.INQ_ORDER_MOST_ORDERS:
        raise BadInput(f"orders must be from 1 to {lib.INQ_ORDER_MOST_ORDERS}")
    return orders or 0


def boundary(before: Groups, after: Groups) -> tuple[int, int]:
    pairs = itertools.takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))
    fixtures = [has_fixture for (_, has_fixture), _ in pairs]
    return len(fixtures), sum(fixtures)


def outcomes(run: Callable[[list[T]], Iterable[object]], tests: list[T]) -> dict[str, int | None]:
    """An inq_test_outcome for each test that ran."""
    names = [str(test) for test in tests]
    failed = call_uncached(run, tests)
    if not isinstance(failed, Iterable) or isinstance(failed, str | Mapping | Set):
        raise BoxBroke(f"the run returned {failed!r:.200}, where a list of outcomes was expected")
    listed = [None if outcome is None else int(truth_of(outcome)) for outcome in failed]
    if len(listed) > len(names):
        raise BoxBroke(f"a run of {len(names)} tests returned {len(listed)} outcomes")
    return dict(zip(names, [*listed, lib.INQ_OUTCOME_FATAL], strict=False))


def result_of(learner: Run, known: Items[T], found: Any) -> Order[T]:
    text = learner.write("tsv", lib.inq_order_write, found)
    learner.page["item_names"] = [*known.numbers]
    findings = [
        Finding(entry["role"], known.named([entry["item"]])[0], known.named(entry["after"]))
        for entry in json.loads(text)["findings"]
    ]
    executed = lib.inq_order_shown(found).executed
    return learner.result(
        Order, items=known.objects, findings=findings, executed=executed, json=text
    )
