"""Record linkage by a judge who is sometimes wrong."""

from __future__ import annotations

import collections
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from ._errors import BadInput
from ._graph import Partition
from ._library import Items, T, ffi, lib
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Doubt(Generic[T]):
    """Two records that may be one thing or two."""

    first: T
    second: T
    chance: float  # that they are one thing
    grouped: bool


@dataclass(frozen=True, kw_only=True)
class Linkage(Partition[T]):
    labels: list[int] = field(repr=False)  # each record's place in `components`
    doubtful: list[Doubt[T]]  # with the most doubtful first


def text_of_record(record: Any) -> str:
    if isinstance(record, Mapping):
        record = list(record.values())
    if isinstance(record, list | tuple):
        return " ".join(str(cell) for cell in record if cell is not None)
    return str(record)


def names_of(records: list[Any]) -> list[str]:
    """What a journal knows the records by. Equal records are told apart by a number."""
    seen: collections.Counter[str] = collections.Counter()
    names = []
    for record in records:
        name = text = " ".join(str(record).split())
        while name in seen:
            seen[text] += 1
            name = f"{text} ({seen[text]})"
        seen[name] = 1
        names.append(name)
    return names


def deduplicate(
    records: Iterable[T],
    same: Callable[[T, T], Any],
    *,
    text: Callable[[T], str] = text_of_record,
    similarity: Callable[[T, T], float] | None = None,
    exhaustive: bool = False,
    **options: Unpack[RunOptions],
) -> Linkage[T]:
    """Groups records by asking `same` whether two are one thing. It may repeat its errors.

    Records with similar `text` are compared first; by default that is the values of a dict, list or
    tuple, or else what str() gives. `similarity` replaces this by a number from 0 to 1, and is
    called for all pairs. `exhaustive` compares every two groups, however unlike they look.
    """
    if hasattr(records, "columns"):
        raise BadInput('a data frame yields its headings; pass frame.to_dict("records")')
    listed = list(records)
    with Run(deduplicate, options) as run:
        items = Items(run, names_of(listed))
        run.start(same, lambda pair: (same, (listed[pair.items[0]], listed[pair.items[1]])), items)
        settings = ffi.new("inq_linkage_options *", {"exhaustive": exhaustive})
        if similarity:

            def compare(_context: Any, a: int, b: int, result: Any) -> None:
                result[0] = float(similarity(listed[a], listed[b]))

            signature = "inq_status(void *, uint32_t, uint32_t, double *)"
            settings.similarity = run.box.callback(run, signature, compare)
        else:
            settings.texts = run.array("char *", (run.string(text(record)) for record in listed))
        found = run.learn("linkage", settings)

        labels = [lib.inq_linkage_group(found, number) for number in range(len(listed))]
        groups: list[list[T]] = [[] for _ in range(lib.inq_linkage_size(found))]
        for record, label in zip(listed, labels, strict=True):
            groups[label].append(record)
        report = run.write("txt", lib.inq_linkage_write, found)
        doubtful = []
        for doubt in json.loads(report)["doubtful"]:
            first, second = (listed[items.number(name)] for name in doubt["items"])
            doubtful.append(Doubt(first, second, doubt["chance"], doubt["grouped"]))
        components = [tuple(group) for group in groups]
        return run.result(
            Linkage, components=components, labels=labels, doubtful=doubtful, json=report
        )
