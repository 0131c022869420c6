"""The smallest input that still fails."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from ._errors import BadInput
from ._library import Items, T, choose, ffi, lib
from ._result import Drawable
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

V = TypeVar("V")
By = Literal["auto", "text", "bytes", "hunks"]
Reduced = tuple[Any, Any, Any]  # the library's result, the value, and the report's form of that


@dataclass(frozen=True, kw_only=True)
class Reduction(Drawable, Generic[V]):
    value: V  # the smallest input that still fails
    failure_rate: float  # the share of its runs in which an input that can fail did


@overload
def reduce(
    value: str, fails: Callable[[str], object], *, by: By = ..., **options: Unpack[RunOptions]
) -> Reduction[str]: ...
@overload
def reduce(
    value: bytes, fails: Callable[[bytes], object], *, by: By = ..., **options: Unpack[RunOptions]
) -> Reduction[bytes]: ...
@overload
def reduce(
    value: Iterable[T], fails: Callable[[list[T]], object], **options: Unpack[RunOptions]
) -> Reduction[list[T]]: ...
def reduce(
    value: Any, fails: Callable[[Any], object], *, by: By = "auto", **options: Unpack[RunOptions]
) -> Reduction[Any]:
    """Finds the smallest part of a text, of bytes or of a list on which `fails` is still true.

    `fails` gets a value of the same kind, and may raise CannotTell for one that is invalid. A list
    keeps its order, and may hold any objects, also equal ones. `by` says what a text or bytes are
    cut into; by default a unified diff into hunks, other text into tokens, and the rest into bytes.
    """
    with Run(reduce, options) as run:
        if isinstance(value, str | bytes | bytearray):
            result, smallest, shown = reduce_file(run, value, fails, by)
        elif by == "auto":
            result, smallest, shown = reduce_list(run, list(value), fails)
        else:
            raise BadInput("by= applies only to a text or to bytes")
        rate = result.repeats_failed / result.repeats
        return run.result(Reduction, value=smallest, failure_rate=rate, json=json.dumps(shown))


def learn(run: Run, learner: Any, *arguments: Any) -> Any:
    slot = run.slot("reduction")
    run.end(learner(run.runner, *arguments, slot), slot[0])
    return slot[0]


def reduce_list(run: Run, items: list[T], fails: Callable[[list[T]], object]) -> Reduced:
    # A journal knows an item by its name, so that holds both its place and its value.
    known = Items(run, (f"{place} {repr(item)!a}" for place, item in enumerate(items)))

    def pick(part: Any) -> list[T]:
        return [items[part.items[i]] for i in range(part.size)]

    run.start(fails, lambda question: (fails, (pick(question),)), known, "reduce")
    result = learn(run, lib.inq_runner_reduce_items, ffi.NULL)
    names = run.page["item_names"] = [f"{item!r} at {i}" for i, item in enumerate(items)]
    run.offer("reduced.txt", "".join(f"{item!r}\n" for item in pick(result)))
    return result, pick(result), [names[result.items[i]] for i in range(result.size)]


def reduce_file(
    run: Run, value: str | bytes | bytearray, fails: Callable[[Any], object], by: By
) -> Reduced:
    is_text = isinstance(value, str)
    content = value.encode(errors="surrogateescape") if isinstance(value, str) else bytes(value)
    settings = ffi.new("inq_reduce_options *", {"by": choose(lib.inq_reduce_by_names, by, "by")})

    def convert(part: bytes) -> str | bytes:
        return part.decode(errors="surrogateescape") if is_text else part

    def asked(question: Any) -> str | bytes:
        text = ffi.string(question.text)
        return convert(text if question.ask == lib.INQ_ASK_FAILS else base64.b64decode(text))

    run.start(fails, lambda question: (fails, (asked(question),)), None, type(value).__name__)
    result = learn(run, lib.inq_runner_reduce_file, content, len(content), settings)
    smallest = ffi.unpack(result.bytes, result.size)
    encoded = {"base64": base64.b64encode(smallest).decode()}
    run.page["files"].append({"name": "reduced", **encoded})
    is_binary = result.by == lib.INQ_REDUCE_BYTES
    return result, convert(smallest), encoded if is_binary else smallest.decode(errors="replace")
