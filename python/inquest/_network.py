"""Boolean networks from perturbation experiments."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._box import Call, level_of
from ._errors import BadInput
from ._library import Items, Scope, T, check, ffi, lib, text_of, written
from ._result import Drawable
from ._run import Run, RunOptions, print_note

if TYPE_CHECKING:
    from typing_extensions import Unpack

FilePath = str | os.PathLike[str]
Experiment = tuple[Mapping[T, int], Mapping[T, int | None]]  # what was fixed, and what was read
Edge = tuple[T, T] | tuple[T, T, int]  # a source, a target, and perhaps 1 or -1


@dataclass(frozen=True)
class Regulation(Generic[T]):
    source: T
    target: T
    sign: Literal["activates", "inhibits", "both"]
    firmness: float  # the share of plausible networks that have this edge


@dataclass(frozen=True)
class Forecast:
    """How the model did on experiments that it had not seen."""

    round: int  # 0 for experiments that were held back from a fit
    experiments: int
    readings: int
    right: int
    changes: int  # readings other than their wire's usual one
    changes_right: int


@dataclass(frozen=True, kw_only=True)
class Network(Drawable, Generic[T]):
    rules: dict[T, str]
    edges: tuple[Regulation[T], ...] = field(repr=False)
    forecasts: tuple[Forecast, ...] = field(repr=False)
    score: float  # F1 of the changes in the latest forecasts; the verdict is "poor" if it is low
    noise: float  # the estimated share of wrong readings
    _texts: dict[str, str] = field(repr=False)

    def write(self, format: Literal["bnet", "sbml", "csv", "sif", "dot"] = "bnet") -> str:
        if format not in self._texts:
            raise BadInput(f"format must be one of {', '.join(self._texts)}; not {format!r}")
        return self._texts[format]

    def predict(self, fixed: Mapping[T, int]) -> dict[T, int | None]:
        """Each wire's steady value in this experiment, or None if it oscillates."""
        with Scope() as scope:
            items = Items(scope, self.rules)
            source = scope.source("network", self.write("sbml"))  # which keeps the wires' order
            made = scope.make("network", lib.inq_network_read, source, ffi.NULL)
            steady = row_of(scope, items, {})
            check(lib.inq_network_predict(made, row_of(scope, items, fixed), steady))
            return {
                wire: None if level == lib.INQ_NO_LEVEL else level
                for wire, level in zip(self.rules, steady, strict=True)
            }

    def to_networkx(self) -> Any:
        """A DiGraph whose nodes have the attribute `rule`, and edges `sign` and `firmness`."""
        import networkx

        graph = networkx.DiGraph()
        graph.add_nodes_from((wire, {"rule": rule}) for wire, rule in self.rules.items())
        for edge in self.edges:
            graph.add_edge(edge.source, edge.target, sign=edge.sign, firmness=edge.firmness)
        return graph


def row_of(scope: Scope, items: Items[T], levels: Mapping[T, Any]) -> Any:
    row = scope.array("uint8_t", [lib.INQ_NO_LEVEL] * len(items.objects))
    for wire, value in levels.items():
        level = level_of(value)
        if level not in (0, 1, None):
            raise BadInput(f"{wire!r} must be 0, 1 or None, not {value!r:.200}")
        row[items.number(wire)] = lib.INQ_NO_LEVEL if level is None else int(level)
    return row


def read_file(run: Run, reader: Any, path: FilePath, names: Any, result: Any) -> None:
    source = run.file(path, None)
    check(reader(source, names, result))
    if note := lib.inq_source_note(source):
        print_note(note)


def edges_of(run: Run, items: Items[T], edges: FilePath | Iterable[Edge[T]] | None) -> Any:
    if edges is None:
        return ffi.NULL
    made = run.keep(ffi.new("inq_regulations *"))
    if isinstance(edges, str | os.PathLike):
        read_file(run, lib.inq_regulations_read, edges, items.names, made)
        run.callback(lib.inq_free, made.at)
        return made
    signs = {(): lib.INQ_EITHER_SIGN, (1,): lib.INQ_ACTIVATES, (-1,): lib.INQ_INHIBITS}
    rows = []
    for edge in edges:
        if tuple(edge[2:]) not in signs:
            raise BadInput(f"the sign of {edge!r} must be 1 or -1")
        rows.append((items.number(edge[0]), items.number(edge[1]), signs[tuple(edge[2:])]))
    made.at, made.size = run.array("inq_regulation", rows), len(rows)
    return made


def wires_and_experiments(
    run: Run, wires: Iterable[T] | None, experiments: FilePath | Iterable[Experiment[T]]
) -> tuple[Items[Any], Any]:
    done = ffi.new("inq_perturbations *")
    run.callback(lib.inq_perturbations_clear, done)
    items = None if wires is None else Items(run, wires)
    if isinstance(experiments, str | os.PathLike):
        names = items.names if items else run.names(())
        read_file(run, lib.inq_perturbations_read, experiments, names, done)
        found = (text_of(lib.inq_names_at(names, wire)) for wire in range(done.wires))
        return items or Items(run, found), done
    rows = [(dict(fixed), dict(read)) for fixed, read in experiments]
    items = items or Items(run, {wire: 0 for fixed, read in rows for wire in (*read, *fixed)})
    done.wires = len(items.objects)
    for fixed, read in rows:
        check(lib.inq_perturbations_add(done, row_of(run, items, fixed), row_of(run, items, read)))
    return items, done


def network_of(run: Run, items: Items[T], found: Any) -> Network[T]:
    formats = ("bnet", "sbml", "csv", "sif", "dot", "json")
    texts = {name: written(lib.inq_network_write, found, name.encode()) for name in formats}
    run.offer("result.bnet", texts["bnet"])
    rules = dict(zip(items.objects, json.loads(texts["json"])["rules"], strict=True))
    edges = (
        Regulation(items.named([edge["name"]])[0], wire, edge["sign"], edge["firmness"])
        for wire, rule in rules.items()
        for edge in rule["inputs"]
    )
    return run.result(
        Network,
        rules={wire: rule["rule"] for wire, rule in rules.items()},
        edges=tuple(edges),
        forecasts=tuple(Forecast(**forecast) for forecast in run.report["forecasts"]),
        score=run.report["score"],
        noise=run.report["noise"],
        json=texts["json"],
        _texts=texts,
    )


def fit_network(
    wires: Iterable[T] | None = None,
    perturb: Callable[[dict[T, int]], Mapping[T, int | None]] | None = None,
    *,
    max_fixed: int = 3,
    rounds: int | None = None,
    fix_to: Literal[0, 1] | Mapping[T, int] | None = None,
    unfixable: Iterable[T] = (),
    unreadable: Iterable[T] = (),
    experiments: FilePath | Iterable[Experiment[T]] = (),
    known: FilePath | Iterable[Edge[T]] | None = None,
    allowed: FilePath | Iterable[Edge[T]] | None = None,
    **options: Unpack[RunOptions],
) -> Network[T]:
    """Fits a Boolean network. `perturb` fixes the given wires and returns each wire's reading.

    Without `perturb`, only `experiments` are fitted: a CSV table, or pairs of what was fixed and
    what was read. `fix_to` is the only value to which wires, or some wires, can be fixed. `known`
    edges need little evidence, and with `allowed` no others may occur.
    """
    with Run(fit_network, options) as run:
        if max_fixed < 1 or (rounds is not None and rounds < 1):
            raise BadInput("max_fixed and rounds must be at least 1")
        if perturb is None and (rounds or options.keys() - {"seed"}):
            raise BadInput("rounds, and every option of a run but seed, need a black box")
        items, done = wires_and_experiments(run, wires, experiments)
        only = fix_to if isinstance(fix_to, Mapping) else dict.fromkeys(items.objects, fix_to)
        never = {0: lib.INQ_NEVER_1, 1: lib.INQ_NEVER_0, lib.INQ_NO_LEVEL: 0}
        limits = run.array("uint8_t", (never[level] for level in row_of(run, items, only)))
        for listed, limit in (unfixable, lib.INQ_UNFIXABLE), (unreadable, lib.INQ_UNREADABLE):
            for wire in listed:
                limits[items.number(wire)] |= limit
        settings = ffi.new("inq_network_options *", {"limits": limits, "experiments": done})
        settings.max_fixed, settings.rounds = max_fixed, rounds or 0
        settings.known = edges_of(run, items, known)
        settings.allowed = edges_of(run, items, allowed)
        settings.asks_nothing = perturb is None

        def to_call(question: Any) -> Call:
            assert perturb
            fixed = enumerate(items.asked(question))
            return perturb, ({wire: question.values[index] for index, wire in fixed},)

        run.box.wires = items.numbers
        if perturb is None:
            run.start_on(run.box.open(run, to_call), items)
        else:
            run.start(perturb, to_call, items)
        return network_of(run, items, run.learn("network", settings))
