"""Failing combinations."""

from __future__ import annotations

import itertools
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._errors import BadInput
from ._library import Items, T, check, choose, ffi, lib
from ._pools import Pooled, check_rounds, learn_in_rounds, pooled_fields
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Conflicts(Pooled[T]):
    items: list[T] = field(repr=False)
    conflicts: list[tuple[T, ...]]  # the minimal failing combinations
    drop: tuple[T, ...]  # without these, the rest pass
    masking: dict[int, tuple[T, ...]] = field(repr=False)  # by conflict: items that hide it
    size_limit: int | None = field(default=None, repr=False)  # larger sets can fail by size alone
    heaviest: tuple[T, ...] = field(default=(), repr=False)  # items that count most towards that

    def to_networkx(self) -> Any:
        """A Graph that joins the items of each conflict; an item that fails alone has a loop.

        An edge's attribute `conflicts` lists those that it stands for.
        """
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self.items)
        for conflict in self.conflicts:
            for a, b in itertools.combinations(conflict if conflict[1:] else conflict * 2, 2):
                graph.add_edge(a, b)
                graph.edges[a, b].setdefault("conflicts", []).append(conflict)
        return graph


def conflicts(
    items: Iterable[T],
    fails: Callable[[list[T]], object],
    *,
    size: int = 2,
    always: Iterable[T] = (),
    needs: Mapping[T, Iterable[T]] | None = None,
    max_items: int | None = None,
    rounds: int | None = None,
    expect: int | None = None,
    first: bool = False,
    masked: bool = False,
    method: Literal["weighted", "angluin-chen", "ddmin"] = "weighted",
    **options: Unpack[RunOptions],
) -> Conflicts[T]:
    """Finds every minimal combination of up to `size` items on which `fails` is true.

    `always` are in every question, and `needs` gives the items that one never comes without.
    `first` stops at one conflict; `masked` also seeks those that other items hide, which is
    otherwise done only if all items pass together.

    With `rounds`, single items and pairs are found by at most that many rounds of pools, of which
    the first is sized for about `expect` conflicts. A result in doubt comes inside BudgetSpent.
    """
    always = list(always)
    searched = method != "weighted"
    check_rounds(
        rounds, expect, always=always, needs=needs, first=first, masked=masked, method=searched
    )
    if rounds and size not in (1, 2):
        raise BadInput("rounds find single items and pairs, so size must be 1 or 2")
    with Run(conflicts, options) as run:
        known = Items(run, items)
        count, pinned = len(known.objects), sorted(set(map(known.number, always)))
        settings = ffi.new("inq_conflicts_options *")
        settings.method = choose(lib.inq_conflicts_method_names, method, "method")
        settings.size, settings.max_items = size, max_items or 0
        settings.first, settings.masked = first, masked
        settings.always, settings.always_size = run.array("uint32_t", pinned), len(pinned)
        if needs:
            settings.needs = table = run.make("needs", lib.inq_needs_new, count)
            for item, needed in needs.items():
                for other in needed:
                    check(lib.inq_needs_add(table, known.number(item), known.number(other)))

        run.start(fails, lambda question: (fails, (known.asked(question),)), known)
        if rounds:
            kind = lib.INQ_POOLS_ITEMS if size == 1 else lib.INQ_POOLS_CONFLICTS
            text = learn_in_rounds(run, kind, rounds, max_items, expect)
        else:
            text = run.write("tsv", lib.inq_conflicts_write, run.learn("conflicts", settings))
        names = json.loads(text)
        masking = {
            names["conflicts"].index(mask["conflict"]): known.named(mask["passes_with"])
            for mask in names["masking"]
        }
        return run.result(
            Conflicts,
            items=known.objects,
            conflicts=[known.named(conflict) for conflict in names["conflicts"]],
            drop=known.named(names["drop"]),
            masking=masking,
            size_limit=names.get("size_limit"),
            heaviest=known.named(names.get("heaviest", [])),
            json=text,
            **pooled_fields(run, known, names),
        )
