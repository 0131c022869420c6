"""What a callable's answers depend on, beyond its identity: other objects, helpers and files.

Of installed packages only the data of tables, graphs and arrays count. Their other objects, such as
connections and loggers, differ from one process to the next.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import os
import re
import sys
import sysconfig
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ._identity import MOST_BYTES, MOST_VALUES, SIMPLE, digest, mentioned, name_of, parts_of

MOST_IN_ALL = 500_000  # values looked at
MOST_WORDS = 10_000  # strings that are tried as paths
MOST_AFFIXES = 16  # folders, and extensions, that are tried around the items' names
SAMPLE = 16  # items that they are tried on

STANDARD_LIBRARY = os.path.join(sysconfig.get_path("stdlib"), "")


def is_users(name: str | None) -> bool:
    """Whether the module of this name is the user's own, and not installed."""
    module = sys.modules.get(name or "")
    if name == "__main__" or module is None:
        return True
    path = getattr(module, "__file__", None)
    return bool(path and not path.startswith(STANDARD_LIBRARY) and "-packages/" not in path)


def further_parts(value: Any) -> Iterator[Any]:
    """Those that a callable's identity leaves out."""
    kind = type(value)
    if kind in (list, tuple, dict):
        return
    packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
    if isinstance(value, FunctionType):
        for named in mentioned(value, value.__globals__):
            if isinstance(named, ModuleType) and is_users(named.__name__):
                yield mentioned(value, vars(named))
            elif isinstance(named, FunctionType) and named.__globals__ is not value.__globals__:
                yield named if is_users(named.__module__) else None
    elif isinstance(value, MethodType):
        yield value.__self__
    elif isinstance(value, type):
        own = [vars(base) for base in value.__mro__ if is_users(base.__module__)]
        yield [member for members in own for key, member in members.items() if key[0] != "_"]
    elif "networkx" in packages and hasattr(value, "_adj"):
        yield value._adj
    elif "pandas" in packages and hasattr(kind, "columns"):
        yield from (value.axes, [column.to_numpy() for _, column in value.items()])
    elif "pandas" in packages and hasattr(kind, "to_numpy"):
        yield from (value.to_numpy(), *getattr(value, "axes", ()))
    elif "scipy" in packages and hasattr(kind, "tocoo"):
        yield from (*value.nonzero(), value.tocoo().data)
    elif "numpy" in packages and getattr(value, "filename", None):
        yield [value.filename]
    elif "numpy" in packages and hasattr(value, "flat") and value.dtype.hasobject:
        yield list(value.flat[:MOST_VALUES])
    elif "numpy" in packages and getattr(value, "nbytes", 0) > MOST_BYTES:
        yield zlib.crc32(value.ravel("K").view("B"))
    elif is_users(kind.__module__):
        yield from (kind, getattr(value, "__dict__", None))


class Inputs:
    """Gathers the strings that a callable refers to, while it digests its data."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.words: list[str] = []

    def digest(self) -> str:
        """Goes breadth first, so that one large table does not hide what stands beside it."""
        values: list[Any] = [self.function]
        places: dict[int, int] = {}
        result = hashlib.sha256()
        for place, value in enumerate(values):
            if isinstance(value, SIMPLE):
                summary = repr(value)
            elif isinstance(value, set | frozenset):
                summary = digest(value, MOST_VALUES)
            elif places.setdefault(id(value), place) < place:
                summary = f"as at {places[id(value)]}"
            else:
                room = min(MOST_VALUES, MOST_IN_ALL - len(values))
                parts = itertools.chain(parts_of(value, room), further_parts(value))
                with contextlib.suppress(Exception):  # an odd object must not stop the run
                    values.extend(itertools.islice(parts, room))
                summary = f"{name_of(value)} up to {len(values)}"
            result.update(f"{summary}\n".encode(errors="backslashreplace"))
        words = (os.fsdecode(value) for value in values if isinstance(value, str | PurePath))
        self.words = [*dict.fromkeys(itertools.islice(words, MOST_WORDS))]
        return result.hexdigest()[:16]

    def paths(self, names: list[str]) -> set[bytes]:
        """As inq_facts.files lists them: {1} stands for an item's name."""
        words = [word for word in self.words if len(word) < 1000]
        words += [piece for word in words if " " in word for piece in word.split()]  # of a command
        known, paths = set(names), set()
        for word in filter(os.path.isfile, set(words) - known):
            folder, file = os.path.split(word)
            stem, dot, extension = file.partition(".")
            paths.add(os.path.join(folder, f"{{1}}{dot}{extension}") if stem in known else word)
        for pattern in patterns_among(words):
            if any(os.path.isfile(pattern.replace("{1}", name)) for name in names[:SAMPLE]):
                paths.add(pattern)
        return {*map(os.fsencode, paths)}


def patterns_among(words: list[str]) -> set[str]:
    """From "genomes/{}.fa" and the like, and from the pieces that an f-string or a Path joins."""
    formats = {re.sub(r"\{\w*\}|%s", "{1}", word) for word in words}
    starts = [word for word in words if word and os.path.isdir(os.path.dirname(word))]
    starts += [os.path.join(word, "") for word in words if os.path.isdir(word)]
    ends = [word for word in words if word[:1] in (".", "_", "/")]
    joined = itertools.product(["", *starts[:MOST_AFFIXES]], ["", *ends[:MOST_AFFIXES]])
    return {*filter(lambda word: "{1}" in word, formats), *map("{1}".join, joined)} - {"{1}"}
