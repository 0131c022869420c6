"""The C library, and the ownership of what it makes."""

from __future__ import annotations

import itertools
import os
from collections.abc import Container, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Generic, TypeVar

from ._errors import BadInput, BoxBroke, BudgetSpent, Contradiction
from ._ffi import ffi as ffi

T = TypeVar("T")

lib = ffi.dlopen(str(Path(__file__).with_name("libinquest.so")))

ERRORS: dict[int, type[Exception]] = {
    lib.INQ_NO_MEMORY: MemoryError,
    lib.INQ_IO_FAILED: OSError,
    lib.INQ_BOX_BROKE: BoxBroke,
    lib.INQ_CONTRADICTION: Contradiction,
    lib.INQ_BUDGET_SPENT: BudgetSpent,
}


def text_of(string: Any) -> str:
    return str(ffi.string(string), "utf-8", "replace") if string else ""


def bytes_of(text: str) -> bytes:
    if "\0" in text:
        raise BadInput(f"{text!r} holds a zero character")
    return text.encode()


def error_of(status: int, keywords: Container[str] = (), advice: str = "") -> Exception:
    """The last failure, with the keyword that would remedy it if that is among `keywords`."""
    message, option = text_of(lib.inq_message()), text_of(lib.inq_message_option())
    lines = [*message.split("\n"), *advice.splitlines()]  # all but the first quote the evidence
    lines[0] += f" ({option}=)" if option in keywords else ""
    return ERRORS.get(status, BadInput)("\n".join(lines))


def check(status: int, keywords: Container[str] = ()) -> None:
    if status != lib.INQ_OK:
        raise error_of(status, keywords)


def written(writer: Any, *arguments: Any) -> str:
    """The text that a function of the library leaves in its last argument."""
    text = ffi.new("char **")
    check(writer(*arguments, text))
    try:
        return text_of(text[0])
    finally:
        lib.inq_free(text[0])


def choose(names: Any, name: str, what: str) -> int:
    """The value of an enum, from the library's table of its names."""
    choices = [*map(text_of, itertools.takewhile(bool, (names[i] for i in itertools.count())))]
    if name not in choices:
        raise BadInput(f"{what} must be one of {', '.join(choices)}; not {name!r}")
    return choices.index(name)


class Scope(ExitStack):
    """Keeps C objects alive, and frees them in reverse order when it ends."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: list[object] = []
        self.keywords: set[str] = set()  # that a failure may name as its remedy

    def keep(self, value: T) -> T:
        self.kept.append(value)
        return value

    def array(self, kind: str, values: Iterable[Any]) -> Any:
        return self.keep(ffi.new(f"{kind}[]", list(values)))

    def string(self, text: str | None) -> Any:
        return ffi.NULL if text is None else self.keep(ffi.new("char[]", bytes_of(text)))

    def slot(self, kind: str) -> Any:
        """A place for the library to put an object of this kind."""
        slot = ffi.new(f"inq_{kind} **")
        self.callback(lambda: getattr(lib, f"inq_{kind}_free")(slot[0]))
        return slot

    def make(self, kind: str, maker: Any, *arguments: Any) -> Any:
        slot = self.slot(kind)
        check(maker(*arguments, slot), self.keywords)
        return slot[0]

    def source(self, name: str, text: str) -> Any:
        content = self.keep(text.encode())
        return self.make("source", lib.inq_source_from_memory, name.encode(), content, len(content))

    def file(self, path: str | os.PathLike[str], encoding: str | None) -> Any:
        source = self.make("source", lib.inq_source_open, os.fsencode(path))
        check(lib.inq_source_set_encoding(source, self.string(encoding)), self.keywords)
        return source

    def names(self, names: Iterable[str]) -> Any:
        made, index = self.make("names", lib.inq_names_new), ffi.new("uint32_t *")
        for count, name in enumerate(names):
            check(lib.inq_names_add(made, bytes_of(name), index))
            if index[0] != count:
                raise BadInput(f"the name {name!r} comes twice")
        return made


class Items(Generic[T]):
    """The caller's objects, which the library knows by what str() makes of them."""

    def __init__(self, scope: Scope, objects: Iterable[T]) -> None:
        self.objects = list(objects)
        texts = [str(item) for item in self.objects]
        if not texts:
            raise BadInput("there are no items")
        if any(set(text) & set("\t\n\r") for text in texts):
            raise BadInput("a name cannot hold a tab or a line break")
        self.names = scope.names(texts)
        self.numbers = {text: number for number, text in enumerate(texts)}

    def number(self, item: object) -> int:
        if str(item) not in self.numbers:
            raise BadInput(f"{item!r} is not among the items")
        return self.numbers[str(item)]

    def named(self, names: Iterable[str]) -> tuple[T, ...]:
        return tuple(self.objects[self.numbers[name]] for name in names)

    def asked(self, question: Any) -> list[T]:
        numbers = ffi.unpack(question.items, question.size) if question.size else []
        return [self.objects[number] for number in numbers]
