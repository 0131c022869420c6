"""What a journal knows a callable by: its name, and a digest of its code and the data it names.

Two closures of one function, or two versions in a notebook, share a name but not their answers.
The digest must come out the same in another process, so addresses and the order of sets play no
part, and of objects other than plain data only the type does. Journals hold this digest, so it must
never change; _inputs.py looks further.
"""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import hashlib
import itertools
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from enum import Enum
from types import CodeType, FunctionType, MethodType, SimpleNamespace
from typing import Any

MOST_VALUES = 200_000  # values looked at on each level of nesting, which keeps large data quick
MOST_BYTES = 2**26  # a larger array may be a mapped file

SIMPLE = (str, bytes, float, int, range, os.PathLike, type(None))  # values that their repr() tells

# A callable that counts or caches its answers changes its own digest during a run. This maps the
# later identity to the first, so that its journal still accepts it.
origins: dict[str, str] = {}


def steady(scope: contextlib.ExitStack, identify: Callable[[], str]) -> str:
    """What `identify` gives, apart from the changes during this run and earlier ones."""
    current = identify()
    origin = origins.get(current, current)

    @scope.callback
    def remember_origin() -> None:
        if (later := identify()) != origin:
            origins[later] = origin

    return origin


def identity_of(function: Callable[..., Any]) -> str:
    return f"{name_of(function)} {digest(function, MOST_VALUES)}"


def name_of(value: Any) -> str:
    named = value if isinstance(value, FunctionType | MethodType | type) else type(value)
    return f"{named.__module__}.{getattr(named, '__qualname__', '')}"


def digest(value: Any, limit: int) -> str:
    if isinstance(value, SIMPLE):
        return repr(value)
    parts = list(itertools.islice(parts_of(value, limit), limit))
    digests = [digest(part, limit // max(len(parts), 2)) for part in parts]
    if isinstance(value, set | frozenset):
        digests.sort()
    return hashlib.sha256(repr((name_of(value), digests)).encode()).hexdigest()[:16]


def parts_of(value: Any, limit: int) -> Any:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, dict):
        return itertools.chain.from_iterable(value.items())
    if isinstance(value, set | frozenset):
        return value if len(value) <= limit else [len(value)]
    if isinstance(value, functools.partial):
        return [value.func, *value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__func__, getattr(value.__self__, "__dict__", None)]
    if isinstance(value, FunctionType):
        return [value.__code__, value.__defaults__, value.__kwdefaults__, *named_by(value)]
    if isinstance(value, CodeType):
        return [value.co_code, " ".join(value.co_names), *value.co_consts]
    if callable(value) and not isinstance(value, type):
        if isinstance(call := type(value).__call__, FunctionType):
            return [call, getattr(value, "__dict__", None)]
        return [getattr(value, name, None) for name in ("__name__", "__self__", "__wrapped__")]
    if isinstance(value, Enum):
        return [value.name]
    if isinstance(value, SimpleNamespace | Namespace) or dataclasses.is_dataclass(type(value)):
        return [getattr(value, "__dict__", None)]
    with contextlib.suppress(TypeError, ValueError), memoryview(value) as view:  # as in NumPy
        if "O" not in view.format and view.nbytes <= MOST_BYTES:
            return [hashlib.sha256(view.tobytes()).digest()]
    return []


def mentioned(function: FunctionType, namespace: dict[str, Any]) -> list[Any]:
    """The values in `namespace` whose names occur in the function's code."""
    codes = [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    names = {name for code in codes for name in code.co_names}
    return [namespace[name] for name in sorted(names & {*namespace})]


def named_by(function: FunctionType) -> Iterator[Any]:
    """Its closure and the globals that it mentions, but not the insides of imported functions."""
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # not assigned yet
            yield cell.cell_contents
    for value in mentioned(function, function.__globals__):
        imported = isinstance(value, FunctionType) and value.__globals__ is not function.__globals__
        yield name_of(value) if imported else value
