"""Trees from distances."""

from __future__ import annotations

import csv
import io
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._errors import BadInput
from ._library import Items, Scope, T, check, choose, ffi, lib, text_of, written
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Fit:
    """How well a tree's path lengths fit the measured distances."""

    correlation: float  # cophenetic: between the two, from 0 to 1
    deviation: float  # the root mean square of the misses over the mean distance, up to 1
    pairs: int  # that the tree was held against
    held_out: bool  # they did not shape it; if they did, the figures allow for that
    poor: bool  # so poor that its shape is not to be trusted


@dataclass(frozen=True, kw_only=True)
class Likelihood:
    """The model that a tree was refined under."""

    model: str  # "GTR+F+G4" or "LG+G4", as IQ-TREE names them
    log_likelihood: float
    shape: float  # of the gamma distribution of rates among sites
    frequencies: dict[str, float] | None  # by base; None for protein, as are the rates
    rates: dict[str, float] | None  # by pair of bases, from "AC" to "GT", which is 1
    interchanges: int  # the moves that were made
    regrafts: int


@dataclass(frozen=True, kw_only=True)
class Clusters(Generic[T]):
    """The groups that distances of at most `threshold` link, by single linkage."""

    groups: list[tuple[T, ...]]  # the largest first; an item without a link is one too
    threshold: float
    unit: str  # "distance", or what is counted: "allele difference"
    exact: bool  # they are what all pairs would give
    detour_factor: float | None  # or else are so if no distance is over this times another path
    incomplete: list[T]  # clustered items that lack over a tenth of the sites
    table: str = field(repr=False)  # as TSV


@dataclass(frozen=True, kw_only=True)
class Tree(Drawable, Generic[T]):
    """Node 0 is the root, and a parent comes before its children. The lists go by node."""

    newick: str
    parent: list[int] = field(repr=False)  # -1 for the root
    length: list[float] = field(repr=False)  # of the edge above
    support: list[float | None] = field(repr=False)
    leaves: dict[int, T] = field(repr=False)
    fit: Fit | None  # None if too few distances are measured to tell
    saturated: int  # pairs that were too far apart to measure
    guessed: list[T]  # items of which too few distances show the place
    groups: int  # with no measured distance between them; more than one are joined by guess
    strays: int  # items on the wrong side of the root, if no edge parts the outgroup from the rest
    clusters: Clusters[T] | None = None  # if they were asked for
    likelihood: Likelihood | None = None  # with `ml`; `fit` is then that of the starting tree

    def to_html(
        self,
        *,
        metadata: str | os.PathLike[str] | Mapping[T, Mapping[str, object]] | None = None,
        colour_by: str | None = None,
        encoding: str | None = None,
    ) -> str:
        """One self-contained page, as the command's --html writes it.

        The page colours the leaves by the columns of `metadata`, at first by `colour_by`. That is
        the path of a table as --metadata reads it, or a dict from each item to its row as a dict.
        """
        if metadata is None:
            if colour_by is not None:
                raise BadInput("colour_by needs metadata")
            return self._html()
        with Scope() as scope:
            scope.keywords = {"colour_by", "encoding"}
            if isinstance(metadata, Mapping):
                source = scope.source("metadata", table_of(metadata))
            else:
                source = scope.file(metadata, encoding)
            leaves = scope.names(map(str, self.leaves.values()))
            table = written(lib.inq_page_read_metadata, source, leaves, scope.string(colour_by))
            if note := text_of(lib.inq_source_note(source)):
                warnings.warn(note, stacklevel=2)
        return self._html(metadata=json.loads(table))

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


def table_of(rows: Mapping[Any, Mapping[str, object]]) -> str:
    columns = dict.fromkeys(column for row in rows.values() for column in row)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["", *columns])
    writer.writerows([str(item), *map(row.get, columns)] for item, row in rows.items())
    return text.getvalue()


def tree(
    names: Iterable[T],
    distance: Callable[[T, T], float | None],
    *,
    exact: bool = False,
    method: Literal["noisy", "exact", "longest-path"] | None = None,
    similarity: float | None = None,
    distances: bool = False,
    add_to: Tree[T] | str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    support: bool = False,
    collapse: bool = False,
    outgroup: Iterable[T] = (),
    midpoint: bool = False,
    clusters: float | None = None,
    **options: Unpack[RunOptions],
) -> Tree[T]:
    """Builds a tree from a few distances. None, or infinity, is too far to measure. An item's
    distance to itself may be asked too.

    `exact` promises that they are path lengths of a tree. With `similarity`, answers are
    similarities of at most this. Answers that look like similarities are refused without it,
    unless `distances` says that they are none. `add_to` is a tree on some of the items: a result,
    Newick, or a Path. The tree is binary, unless `collapse` leaves out its inner edges of length 0.
    `clusters` is a distance, within which the result's `clusters` link the items.
    `encoding` is that of files which are not UTF-8, by the name that iconv knows.
    """
    if exact and method == "noisy":
        raise BadInput('give exact or method="noisy", not both')
    with Run(tree, options) as run:
        items = Items(run, names)
        settings = settings_of(run, add_to, encoding, support=support, collapse=collapse)
        method = method or ("exact" if exact else "noisy")
        settings.method = choose(lib.inq_tree_method_names, method, "method")
        settings.similarity = similarity or 0
        settings.distances = distances
        run.start(distance, lambda question: (distance, tuple(items.asked(question))), items)
        return learn(run, items, settings, outgroup, midpoint, clusters)


def tree_from_file(
    path: str
    | os.PathLike[str]
    | Iterable[str | os.PathLike[str]]
    | Mapping[str, str | os.PathLike[str]],
    *,
    format: str | None = None,
    model: Literal["auto", "p", "jc", "k2p", "blosum"] = "auto",
    gamma: float | None = None,
    aligned: bool | None = None,
    sketches: str | os.PathLike[str] | None = None,
    kmer: int | None = None,
    assembled: bool = False,
    ml: bool = False,
    exact: bool = False,
    similarity: float | None = None,
    distances: bool = False,
    add_to: Tree[str] | str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    support: bool = False,
    collapse: bool = False,
    outgroup: Iterable[str] = (),
    midpoint: bool = False,
    clusters: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[float | None], object] | None = None,
) -> Tree[str]:
    """Builds a tree from any file, or files, that `inquest tree` reads.

    The content shows the format, unless `format` names it as --from does; the result's `summary`
    says how it was read. `threads` is one for each processor by default, and does not change the
    result. `gamma` is the shape of the rates among sites, to correct distances for. The rest is as
    for tree(), but that `clusters` counts differences where the file has sites, as --clusters does.

    `progress` is called now and then with the share that is done of the present stage (reading, the
    tree, the clusters), or None if that is unknown. An exception from it stops the run.

    `ml` refines the tree of an alignment by maximum likelihood, which the result's `likelihood`
    gives with its model. `support` then gives aBayes values.

    Sequences need not be aligned, and the content shows whether they are. `aligned=True` promises
    an alignment; `aligned=False` takes out any gaps, and compares the sequences by aligning pairs.

    Several files are genomes, and a mapping gives each a name. `sketches` is a file that keeps
    their sketches for later runs; the genomes of `add_to` then need no files. `kmer` is the length
    of the runs that are compared. `assembled` promises that no file holds reads or an alignment.
    """
    with Run(tree_from_file, {"seed": seed}) as run:
        run.progress = progress or run.progress
        threads = threads or os.cpu_count() or 1
        reading = ffi.new("inq_input_options *")
        reading.format, reading.encoding = run.string(format), run.string(encoding)
        reading.model = choose(lib.inq_model_names, model, "model")
        reading.gamma, reading.threads = gamma or 0, threads
        if aligned is not None:
            layouts = lib.INQ_SEQUENCES_UNALIGNED, lib.INQ_SEQUENCES_ALIGNED
            reading.sequences = layouts[bool(aligned)]
        settings = settings_of(run, add_to, encoding, support=support, collapse=collapse)
        genomes = reading.genomes
        genomes.add_to, genomes.kmer, genomes.assembled = settings.add_to, kmer or 0, assembled
        if sketches is not None:
            genomes.sketches = run.keep(ffi.new("char[]", os.fsencode(sketches)))
        if isinstance(path, Mapping):
            genomes.names = run.array("char *", [run.string(str(name)) for name in path])
            path = path.values()
        opened = open_input(run, [path] if isinstance(path, str | os.PathLike) else path, reading)
        if ml:
            check(lib.inq_input_for_likelihood(opened, ffi.addressof(settings, "ml")), run.keywords)
        names = lib.inq_input_names(opened)
        count = lib.inq_names_size(names)
        items = Items(run, (text_of(lib.inq_names_at(names, index)) for index in range(count)))
        oracle = run.make("oracle", lib.inq_oracle_from_input, opened)
        run.start_on(oracle, items, input=opened, threads=threads)
        settings.method = lib.INQ_TREE_EXACT if exact else lib.INQ_TREE_NOISY
        settings.check_all = lib.inq_input_holds_distances(opened)
        if similarity and not settings.check_all:
            raise BadInput("this file gives distances; leave out similarity")
        settings.similarity, settings.distances = similarity or 0, distances
        return learn(run, items, settings, outgroup, midpoint, clusters)


tree_from_alignment = tree_from_file


def open_input(run: Run, paths: Iterable[str | os.PathLike[str]], reading: Any) -> Any:
    files = [run.keep(ffi.new("char[]", os.fsencode(path))) for path in paths]
    reading.progress = run.interrupter()
    opened = run.slot("input")
    status = lib.inq_input_open(files, len(files), reading, opened)
    if run.box.failure is not None:
        raise run.box.failure
    check(status, run.keywords)
    if note := text_of(lib.inq_input_note(opened[0])):
        warnings.warn(note, stacklevel=3)
    return opened[0]


def settings_of(
    run: Run, add_to: Tree[Any] | str | os.PathLike[str] | None, encoding: str | None, **flags: bool
) -> Any:
    settings = ffi.new("inq_tree_options *", flags)
    if add_to is not None:
        if isinstance(add_to, os.PathLike):
            source = run.file(add_to, encoding)
        else:
            source = run.source("add_to", add_to if isinstance(add_to, str) else add_to.newick)
        settings.add_to = run.make("tree", lib.inq_tree_read, source, ffi.NULL)
    return settings


def clusters_of(run: Run, items: Items[T], found: Any) -> Clusters[T]:
    report = run.report["clusters"]
    return Clusters(
        groups=[items.named(group) for group in report["groups"]],
        incomplete=list(items.named(report["incomplete_items"])),
        table=run.offer("table.tsv", written(lib.inq_clusters_write, found, ffi.NULL)),
        **{key: report[key] for key in ("threshold", "unit", "exact", "detour_factor")},
    )


def learn(
    run: Run,
    items: Items[T],
    settings: Any,
    outgroup: Iterable[T],
    midpoint: bool,
    threshold: float | None,
) -> Tree[T]:
    is_one = isinstance(outgroup, str) and outgroup in items.numbers
    roots = run.names(dict.fromkeys(map(str, [outgroup] if is_one else outgroup)))
    rooting = ffi.new("inq_rooting *", {"outgroup": roots, "midpoint": midpoint})
    summary = ffi.new("inq_tree_summary *")
    if threshold is None:
        found, clusters = run.learn("tree", settings, rooting, summary=summary), None
    else:
        made, linked = run.slot("tree"), run.slot("clusters")
        outputs = made, linked, summary
        run.end(
            lib.inq_runner_clusters(run.runner, settings, rooting, threshold, *outputs), made[0]
        )
        found, clusters = made[0], clusters_of(run, items, linked[0]) if linked[0] else None
    if (run.advice or summary.groups > 1) and not run.spent:
        warnings.warn(f"{run.report['shown']}\n{run.advice}".strip(), stacklevel=3)

    text = written(lib.inq_tree_write, found, b"json")
    nodes = json.loads(text)
    inner = set(nodes["parent"])
    leaves = {node: name for node, name in enumerate(nodes["name"]) if node not in inner}
    return run.result(
        Tree,
        newick=run.offer("result.nwk", written(lib.inq_tree_write, found, ffi.NULL)),
        parent=nodes["parent"],
        length=nodes["length"],
        support=nodes["support"],
        leaves=dict(zip(leaves, items.named(leaves.values()), strict=True)),
        fit=Fit(**run.report["fit"]) if run.report["fit"] else None,
        saturated=summary.saturated,
        guessed=list(items.named(run.report["guessed_items"])),
        groups=summary.groups,
        strays=run.report["strays"],
        clusters=clusters,
        likelihood=Likelihood(**run.report["likelihood"]) if settings.ml else None,
        json=text,
    )
