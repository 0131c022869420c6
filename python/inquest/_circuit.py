"""Circuits from injected values."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from ._box import Call
from ._library import Items, Scope, T, check, choose, ffi, lib, written
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Wire(Generic[T]):
    values: int
    inputs: tuple[T, ...]
    presumed: tuple[T, ...]  # inputs that explain the answers, but that none proves
    formula: str | None


@dataclass(frozen=True, kw_only=True)
class Circuit(Drawable, Generic[T]):
    observed: T
    wires: dict[T, Wire[T]]  # each after its inputs
    blif: str = field(repr=False)  # BLIF-MV past two values

    # If a "consistent" result of the general method is wrong, some gate lacks at least so many of
    # its inputs, and each experiment that shows an error fixes at least so many wires.
    # Either is 0 if there is no such bound.
    least_missing: int = field(default=0, compare=False)
    least_fixed: int = field(default=0, compare=False)

    def write(self, format: Literal["blif", "blif-mv", "bnet", "dot"]) -> str:
        with Scope() as scope:
            reading = ffi.new("inq_circuit_reading *", [scope.string(str(self.observed))])
            source = scope.source("circuit", self.blif)
            made = scope.make("circuit", lib.inq_circuit_read, source, ffi.NULL, reading)
            return written(lib.inq_circuit_write, made, format.encode())

    def to_networkx(self) -> Any:
        """A DiGraph from inputs to their readers; edges have the attribute `presumed`."""
        import networkx

        graph = networkx.DiGraph()
        for name, wire in self.wires.items():
            graph.add_node(name, values=wire.values, formula=wire.formula)
            for source in wire.inputs:
                graph.add_edge(source, name, presumed=source in wire.presumed)
        return graph


def experiments_of(run: Run, items: Items[T], injections: Iterable[Mapping[T, int]]) -> Any:
    experiments = ffi.new("inq_experiments *")
    run.callback(lib.inq_experiments_clear, experiments)
    for injection in injections:
        fixed = sorted((items.number(wire), value) for wire, value in injection.items())
        question = ffi.new("inq_question *", {"ask": lib.INQ_ASK_INJECT, "size": len(fixed)})
        question.items = run.array("uint32_t", (wire for wire, _ in fixed))
        question.values = run.array("uint32_t", (value for _, value in fixed))
        check(lib.inq_experiments_add(experiments, question, 0))
    return experiments


def circuit(
    wires: Iterable[T],
    inject: Callable[[dict[T, int]], int],
    *,
    observe: T,
    values: int | Mapping[T, int] = 2,
    fan_in: int | None = None,
    shortcut_width: int = 0,
    counterexamples: Iterable[Mapping[T, int]] = (),
    method: Literal[
        "general", "distinguishing-paths", "distinguishing-paths-few-fixed"
    ] = "general",
    **options: Unpack[RunOptions],
) -> Circuit[T]:
    """Learns a circuit. `inject` fixes the given wires and returns the observed one's value.

    `values` is the number of values of every wire, or of those that have more than two. `fan_in`
    promises that no gate has more inputs, which allows the verdict "certified".
    """
    with Run(circuit, options) as run:
        items = Items(run, wires)
        sizes = [2 if isinstance(values, Mapping) else values] * len(items.objects)
        for wire, size in values.items() if isinstance(values, Mapping) else ():
            sizes[items.number(wire)] = size
        known = ffi.new("inq_wires *", [items.names, run.array("uint32_t", sizes)])
        known.observed = items.number(observe)
        settings = ffi.new("inq_circuit_options *")
        settings.method = choose(lib.inq_circuit_method_names, method, "method")
        settings.fan_in, settings.shortcut_width = fan_in or 0, shortcut_width
        settings.counterexamples = experiments_of(run, items, counterexamples)

        def to_call(question: Any) -> Call:
            fixed = enumerate(items.asked(question))
            return inject, ({wire: question.values[index] for index, wire in fixed},)

        run.box.is_optional = lambda question: observe in items.asked(question)
        run.start(inject, to_call, items, f"observing {observe}")
        found = run.learn("circuit", known, settings)
        text = written(lib.inq_circuit_write, found, b"json")
        gates = {
            items.named([wire["name"]])[0]: Wire(
                values=wire["values"],
                inputs=items.named(wire["inputs"]),
                presumed=items.named(wire["presumed"]),
                formula=wire["formula"],
            )
            for wire in json.loads(text)["wires"]
        }
        blif = run.offer("result.blif", written(lib.inq_circuit_write, found, ffi.NULL))
        bounds = {name: run.report.get(name, 0) for name in ("least_missing", "least_fixed")}
        return run.result(Circuit, observed=observe, wires=gates, blif=blif, json=text, **bounds)
