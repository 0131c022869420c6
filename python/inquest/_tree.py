"""Trees from distances."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._errors import BadInput
from ._library import Items, T, check, choose, ffi, lib, written
from ._result import Pictured
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

METHODS = {
    "noisy": lib.INQ_TREE_NOISY,
    "exact": lib.INQ_TREE_EXACT,
    "longest-path": lib.INQ_TREE_LONGEST_PATH,
}


@dataclass(frozen=True, kw_only=True)
class Tree(Pictured, Generic[T]):
    """Node 0 is the root, and a parent comes before its children. The lists go by node."""

    newick: str
    parent: list[int] = field(repr=False)  # -1 for the root
    length: list[float] = field(repr=False)  # of the edge above
    support: list[float | None] = field(repr=False)
    leaves: dict[int, T] = field(repr=False)
    saturated: int  # pairs that were too far apart to measure
    unplaced: int  # items whose place is a guess

    def to_networkx(self) -> Any:
        """A DiGraph from the root down. Leaves are the items, other nodes ("node", number)."""
        import networkx

        nodes = [self.leaves.get(node, ("node", node)) for node in range(len(self.parent))]
        graph = networkx.DiGraph()
        graph.add_nodes_from(nodes)
        for node in range(1, len(nodes)):
            above, length = nodes[self.parent[node]], self.length[node]
            graph.add_edge(above, nodes[node], weight=length, support=self.support[node])
        return graph


def tree(
    names: Iterable[T],
    distance: Callable[[T, T], float | None],
    *,
    exact: bool = False,
    method: Literal["noisy", "exact", "longest-path"] | None = None,
    similarity: float | None = None,
    add_to: Tree[T] | str | None = None,
    support: bool = False,
    outgroup: Iterable[T] = (),
    midpoint: bool = False,
    **options: Unpack[RunOptions],
) -> Tree[T]:
    """Builds a tree from a few distances. None, or infinity, is too far to measure.

    `exact` promises that they are path lengths of a tree. With `similarity`, answers are
    similarities of at most this. `add_to` is a tree, or Newick, on some of the items.
    """
    with Run(options) as run:
        items = Items(run, names)
        roots = [str(items.objects[items.number(item)]) for item in outgroup]
        if roots and midpoint:
            raise BadInput("give outgroup or midpoint, not both")
        settings = ffi.new(
            "inq_tree_options *", {"similarity": similarity or 0, "support": support}
        )
        settings.method = choose(METHODS, method or ("exact" if exact else "noisy"), "method")
        if add_to is not None:
            source = run.source("add_to", add_to if isinstance(add_to, str) else add_to.newick)
            settings.add_to = run.make("tree", lib.inq_tree_read, source, ffi.NULL)

        run.start(distance, lambda question: (distance, tuple(items.asked(question))), items)
        found, summary = run.slot("tree"), ffi.new("inq_tree_summary *")
        status = lib.inq_tree_learn(run.oracle, items.names, settings, run.plan, found, summary)
        run.end(status, found[0])
        if roots:
            strays = ffi.new("uint32_t *")
            check(lib.inq_tree_root_on_outgroup(found[0], run.names(roots), strays))
        elif midpoint:
            check(lib.inq_tree_root_at_midpoint(found[0]))

        text = written(lib.inq_tree_write, found[0], b"json")
        nodes = json.loads(text)
        inner = set(nodes["parent"])
        leaves = {node: name for node, name in enumerate(nodes["name"]) if node not in inner}
        verdict = "estimated" if settings.method == lib.INQ_TREE_NOISY else "exact"
        result = Tree(
            newick=written(lib.inq_tree_write, found[0], ffi.NULL),
            parent=nodes["parent"],
            length=nodes["length"],
            support=nodes["support"],
            leaves=dict(zip(leaves, items.named(leaves.values()), strict=True)),
            saturated=summary.saturated,
            unplaced=summary.unplaced,
            json=text,
            **run.outcome(verdict, items.pairs()),
        )
        return run.give(result)
