"""Graphs and derivations to the letter of the paper, sharing no idea with the library.

A node is a tuple of edges, and an edge is (label, targets). A target is a node, or a leaf's number.
A graph is (rank, node), and its marks are the leaves 0 to rank - 1. Nonterminals are upper-case.
A rule is (nonterminal, graph). A graph's size is its edges plus their targets that are leaves.
"""

import functools
import itertools


def edges_of(node):
    for edge in node:
        yield edge
        for target in edge[1]:
            if not isinstance(target, int):
                yield from edges_of(target)


def leaves_of(node):
    """With repeats."""
    return [
        target for _, targets in edges_of(node) for target in targets if isinstance(target, int)
    ]


def size_of(node):
    return len(list(edges_of(node))) + len(leaves_of(node))


def rename(node, new):
    return tuple(
        (
            label,
            tuple(
                new(target) if isinstance(target, int) else rename(target, new)
                for target in targets
            ),
        )
        for label, targets in node
    )


def spell(node, names, arrange=list):
    def edge(label, targets):
        parts = [
            f"?{names[t]}" if isinstance(t, int) else spell(t, names, arrange) for t in targets
        ]
        if label.isupper():
            return f"{label}[{' '.join(parts)}]"
        return f"{label}({', '.join(parts)})" if parts else label

    return " & ".join(arrange(edge(*each) for each in node))


def marks(rank):
    return "[" + " ".join(f"?{leaf}" for leaf in range(rank)) + "]"


def text_of(graph):
    """The same for isomorphic graphs: the least over all namings of the leaves."""
    rank, node = graph
    inner = sorted(set(leaves_of(node)) - set(range(rank)))
    namings = ([*range(rank), *order] for order in itertools.permutations(inner))
    return (
        marks(rank)
        + " "
        + min(spell(node, {leaf: i for i, leaf in enumerate(n)}, sorted) for n in namings)
    )


def grammar_text(starts, rules):
    lines = [f"{head}{marks(rank)} -> {spell(node, range(99))}" for head, (rank, node) in rules]
    return "\n".join([" ".join(["start", *starts]), *lines]) + "\n"


@functools.cache
def target_lists(size, most, labels):
    """Lists of at most `most` targets, every leaf being 0."""
    if size == 0:
        return [()]
    return [
        (first, *rest)
        for part in range(1, size + 1)
        if most
        for first in [0] * (part == 1) + shapes(part, labels)
        for rest in target_lists(size - part, most - 1, labels)
    ]


@functools.cache
def shapes(size, labels):
    """Every node of this size with at most three targets to an edge, every leaf being 0."""
    found = {}
    for part in range(1, size + 1):
        for label, targets in itertools.product(labels, target_lists(part - 1, 3, labels)):
            for rest in shapes(size - part, labels) if part < size else [()]:
                node = ((label, targets), *rest)
                found[spell(node, [0], sorted)] = node
    return list(found.values())


def partitions(size):
    if size == 0:
        return [[]]
    return [
        [*rest, last] for rest in partitions(size - 1) for last in range(max(rest, default=-1) + 2)
    ]


def markings(shape):
    """The graphs that come of merging a shape's leaves and marking some, in every way."""
    for blocks in partitions(len(leaves_of(shape))):
        leaves = range(len(set(blocks)))
        for rank in range(len(leaves) + 1):
            for marked in itertools.permutations(leaves, rank):
                order = [*marked, *(leaf for leaf in leaves if leaf not in marked)]
                numbers = (order.index(block) for block in blocks)
                node = rename(shape, lambda _, numbers=numbers: next(numbers))
                lists = (
                    [t for t in targets if isinstance(t, int)] for _, targets in edges_of(node)
                )
                if all(len(set(each)) == len(each) for each in lists):
                    yield rank, node


@functools.cache
def all_graphs(most, labels):
    """Rooted DAGs that share only leaves, by their text."""
    every_shape = (shape for size in range(1, most + 1) for shape in shapes(size, labels))
    return {text_of(graph): graph for shape in every_shape for graph in markings(shape)}


def obeys_definition_1(graph):
    """For a terminal edge above leaves and nonterminal edges."""
    rank, ((_, targets),) = graph
    below = [[target] if isinstance(target, int) else list(target[0][1]) for target in targets]
    references = leaves_of(graph[1])
    leaves = set(references)
    if any(references.count(leaf) == 1 and leaf >= rank and leaf not in targets for leaf in leaves):
        return False

    def before(u, v):
        closest = [each for each in below if u in each and v in each]
        first_u, first_v = (
            min(i for i, each in enumerate(below) if leaf in each) for leaf in (u, v)
        )
        return (
            all(each.index(u) < each.index(v) for each in closest) if closest else first_u < first_v
        )

    return any(
        all(before(u, v) for u, v in itertools.combinations(order, 2))
        and [leaf for leaf in order if leaf < rank] == list(range(rank))
        for order in itertools.permutations(leaves)
    )


@functools.cache
def normal_bodies(most, labels):
    """The right-hand sides of Definition 2, (b) and (c), in which every nonterminal is N."""
    kinds = [0, *((("N", (0,) * rank),) for rank in range(most - 1))]
    lists = (targets for arity in range(4) for targets in itertools.product(kinds, repeat=arity))
    nodes = [((label, targets),) for targets in lists for label in labels]
    graphs = (graph for node in nodes if size_of(node) <= most for graph in markings(node))
    return list(filter(obeys_definition_1, graphs))


def bundle_rule(head, left, right, rank):
    return head, (rank, ((left, tuple(range(rank))), (right, tuple(range(rank)))))


def with_nonterminals(node, choose):
    """Names each nonterminal edge by choose(rank)."""
    return tuple(
        (choose(len(targets)), targets)
        if label.isupper()
        else (
            label,
            tuple(t if isinstance(t, int) else with_nonterminals(t, choose) for t in targets),
        )
        for label, targets in node
    )


def replace(node, parts, fresh):
    """Hyperedge replacement: each nonterminal edge gives way to the next of `parts`."""
    edges = []
    for label, targets in node:
        if label.isupper():
            part = next(parts)
            nodes = {leaf: next(fresh) for leaf in leaves_of(part)} | dict(enumerate(targets))
            edges += rename(part, nodes.get)
        else:
            edges.append(
                (
                    label,
                    tuple(t if isinstance(t, int) else replace(t, parts, fresh) for t in targets),
                )
            )
    return tuple(edges)


def derive(rules, most):
    """For each nonterminal, all that it derives up to a size, by their text."""
    by_size = {}
    for size in range(1, most + 1):
        for head, (rank, body) in rules:
            holes = [
                (label, 1 + len(targets)) for label, targets in edges_of(body) if label.isupper()
            ]
            spare = size - size_of(body)
            for extras in itertools.product(range(spare + 1), repeat=len(holes)):
                if sum(extras) != spare:
                    continue
                pools = [
                    list(by_size.get((label, least + extra), {}).values())
                    for (label, least), extra in zip(holes, extras, strict=True)
                ]
                for parts in itertools.product(*pools):
                    graph = rank, replace(body, (node for _, node in parts), itertools.count(100))
                    by_size.setdefault((head, size), {})[text_of(graph)] = graph
    derived = {}
    for (head, _), graphs in by_size.items():
        derived.setdefault(head, {}).update(graphs)
    return derived


def language(starts, rules, most):
    derived = derive(rules, most)
    return {text: graph for start in starts for text, graph in derived.get(start, {}).items()}
