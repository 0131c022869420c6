"""Graphs and their components, learned or verified."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._box import Call
from ._errors import BadInput
from ._library import Items, T, ffi, lib
from ._pools import Pooled, check_rounds, learn_in_rounds, pooled_fields
from ._result import Drawable, Result
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Ask = Literal["any", "count", "distance"]
ASKS = {"any": lib.INQ_ASK_ANY, "count": lib.INQ_ASK_COUNT, "distance": lib.INQ_ASK_DISTANCE}
INQ_NONE = 2**32 - 1  # a macro, which cffi does not see


@dataclass(frozen=True, kw_only=True)
class Graph(Pooled[T]):
    vertices: list[T] = field(repr=False)
    edges: list[tuple[T, T]]
    weights: list[float] = field(repr=False)  # by edge

    def to_networkx(self) -> Any:
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self.vertices)
        graph.add_weighted_edges_from(weighted_edges(self))
        return graph


@dataclass(frozen=True, kw_only=True)
class Partition(Drawable, Generic[T]):
    components: list[tuple[T, ...]]

    def to_networkx(self) -> Any:
        """A Graph without edges, whose nodes have the attribute `component`."""
        import networkx

        graph = networkx.Graph()
        for number, component in enumerate(self.components):
            graph.add_nodes_from(component, component=number)
        return graph


@dataclass(frozen=True, kw_only=True)
class Degrees(Result, Generic[T]):
    degrees: dict[T, int]  # if unfinished, of the vertices that were reached


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """True if the graph holds."""

    differs: bool
    error: float  # if it holds: the chance that a difference was missed
    witness: tuple[Any, Any] | None  # if it differs: a pair, with the answer that
    expected: float | None  # the graph predicts,
    found: float | None  # and the one that came

    def __bool__(self) -> bool:
        return self.verdict == "matches"


def weighted_edges(known: Any) -> list[tuple[Any, Any, float]]:
    if isinstance(known, Graph):
        return [(a, b, weight) for (a, b), weight in zip(known.edges, known.weights, strict=True)]
    if isinstance(known, str | os.PathLike | Mapping):
        raise BadInput("a known graph must be a Graph, a NetworkX graph or a list of edges")
    if not hasattr(known, "edges"):
        return [(a, b, weight_of(*rest)) for a, b, *rest in known]
    # Parallel edges, and arcs in both directions, each add to a count.
    totals: dict[frozenset[Any], tuple[Any, Any, float]] = {}
    for a, b, weight in known.edges(data="weight", default=1):
        pair = frozenset((a, b))
        totals[pair] = a, b, weight + (totals[pair][2] if pair in totals else 0)
    return list(totals.values())


def weight_of(data: Any = 1) -> float:
    return float(data.get("weight", 1) if isinstance(data, Mapping) else data)


def build(run: Run, known: Any, vertices: Iterable[Any] = ()) -> tuple[Items[Any], Any]:
    """A Graph, a NetworkX graph or a list of edges, as the library's."""
    edges = weighted_edges(known)
    listed = getattr(known, "vertices", None) or getattr(known, "nodes", [])
    ends = (end for edge in edges for end in edge[:2])
    items = Items(run, {str(vertex): vertex for vertex in (*vertices, *listed, *ends)}.values())
    array = run.array("inq_edge", ((items.number(a), items.number(b), w) for a, b, w in edges))
    return items, run.make("graph", lib.inq_graph_new, items.names, array, len(edges))


def start(
    run: Run, box: Callable[..., Any], items: Items[T], ask: Ask, max_items: int | None = None
) -> Any:
    """Starts the run, and gives the learner's options."""

    def to_call(question: Any) -> Call:
        asked = items.asked(question)
        return box, tuple(asked) if ask == "distance" else (asked,)

    if str(ask) == "same":
        raise BadInput('for a judge of "same" or different, use inquest.deduplicate()')
    if ask not in ASKS:
        raise BadInput(f"ask must be one of {', '.join(ASKS)}; not {ask!r}")
    if max_items is not None and max_items < 2:
        raise BadInput("max_items must be at least 2")
    run.start(box, to_call, items)
    return ffi.new("inq_graph_options *", {"ask": ASKS[ask], "max_items": max_items or 0})


def graph(
    vertices: Iterable[T],
    box: Callable[..., Any],
    *,
    ask: Ask,
    tree: bool = False,
    known: Any = None,
    method: str | None = None,
    max_items: int | None = None,
    rounds: int | None = None,
    expect: int | None = None,
    **options: Unpack[RunOptions],
) -> Graph[T]:
    """Learns a graph. `box` takes a list of vertices and tells whether they hold "any" edge or
    their "count" of edges; or it takes two, and gives their "distance" in hops, or None.

    `tree` promises one. `known` is an old map, of which only the changes are learned: a Graph, a
    NetworkX graph or a list of edges. No question holds more than `max_items` vertices.

    With `rounds`, the edges are found by at most that many rounds of pools, of which the first is
    sized for about `expect` edges. A result in doubt comes inside BudgetSpent.
    """
    check_rounds(rounds, expect, tree=tree, known=known is not None, method=method)
    if rounds and ask == "distance":
        raise BadInput('rounds need ask="any" or ask="count"')
    with Run(graph, options) as run:
        items = Items(run, vertices)
        old = ffi.NULL if known is None else build(run, known, items.objects)[1]
        settings = start(run, box, items, ask, max_items)
        settings.tree, settings.known, settings.method = tree, old, run.string(method)
        if rounds:
            kind = lib.INQ_POOLS_GRAPH if ask == "any" else lib.INQ_POOLS_COUNTS
            text = learn_in_rounds(run, kind, rounds, max_items, expect)
        else:
            text = run.write("edges", lib.inq_graph_write, run.learn("graph", settings))
        result = json.loads(text)
        edges = result["edges"]
        return run.result(
            Graph,
            vertices=items.objects,
            edges=[(a, b) for a, b in (items.named(edge[:2]) for edge in edges)],
            weights=[edge[2] for edge in edges],
            json=text,
            **pooled_fields(run, items, result),
        )


def partition(
    vertices: Iterable[T],
    box: Callable[..., Any],
    *,
    ask: Ask,
    method: str | None = None,
    max_items: int | None = None,
    **options: Unpack[RunOptions],
) -> Partition[T]:
    """Learns a graph's connected components. `box` and `max_items` are as for graph()."""
    with Run(partition, options) as run:
        items = Items(run, vertices)
        settings = start(run, box, items, ask, max_items)
        settings.method = run.string(method)
        found = run.learn("partition", settings)
        text = run.write("txt", lib.inq_partition_write, found)
        components = [items.named(names) for names in json.loads(text)["components"]]
        return run.result(Partition, components=components, json=text)


def degrees(
    vertices: Iterable[T],
    count: Callable[[list[T]], int],
    *,
    max_items: int | None = None,
    **options: Unpack[RunOptions],
) -> Degrees[T]:
    """Learns the weight at each of the n vertices of a graph without loops, in n + 1 counts."""
    with Run(degrees, options) as run:
        items = Items(run, vertices)
        start(run, count, items, "count", max_items)
        found = run.array("int64_t", [-1] * len(items.objects))
        run.end(lib.inq_runner_degrees_within(run.runner, max_items or 0, found))
        reached = {item: found[i] for i, item in enumerate(items.objects) if found[i] >= 0}
        return run.result(Degrees, degrees=reached)


def verify(
    known: Any,
    box: Callable[..., Any],
    *,
    ask: Ask,
    tree: bool = False,
    error: float = 1e-6,
    vertices: Iterable[Any] = (),
    max_items: int | None = None,
    **options: Unpack[RunOptions],
) -> Verification:
    """Checks that `box` hides the graph `known`; both are as for graph(). Random counts miss a
    difference with a chance of at most `error`, under a fresh seed unless one is given.
    `vertices` adds those that a list of edges leaves out. No question holds more than `max_items`.
    """
    with Run(verify, options) as run:
        items, claimed = build(run, known, vertices)
        settings = start(run, box, items, ask, max_items)
        settings.tree, settings.error = tree, error
        verdict = ffi.new("inq_graph_verdict *")
        run.end(lib.inq_runner_verify(run.runner, claimed, settings, verdict))

        has_witness = verdict.differs and verdict.first != INQ_NONE
        pair = (verdict.first, verdict.second) if has_witness else ()
        return run.result(
            Verification,
            differs=verdict.differs,
            error=verdict.error,
            witness=tuple(items.objects[vertex] for vertex in pair) or None,
            expected=verdict.expected if has_witness else None,
            found=verdict.found if has_witness else None,
        )
