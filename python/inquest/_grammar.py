"""Grammars of graphs from accept and reject."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ._box import Call
from ._library import Scope, check, choose, ffi, lib, text_of, written
from ._result import Result
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def read_corpus(scope: Scope, name: str, texts: Iterable[str]) -> Any:
    corpus = scope.make("corpus", lib.inq_corpus_new, False)
    for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
        check(lib.inq_corpus_read(corpus, scope.source(f"{name} {number}", text), ffi.NULL))
    return corpus


@dataclass(frozen=True, kw_only=True)
class Grammar(Result):
    text: str
    states: int
    rules: int

    def _read(self, scope: Scope) -> Any:
        source = scope.source("grammar", self.text)
        return scope.make("grammar", lib.inq_grammar_read, source, ffi.NULL)

    def accepts(self, graph: str) -> bool:
        """Whether it derives a graph, written as a term, in PENMAN or in XML."""
        with Scope() as scope:
            corpus = read_corpus(scope, "graph", [graph])
            parse = scope.make("parse", lib.inq_grammar_parse, self._read(scope), corpus)
            count = lib.inq_corpus_size(corpus)
            return count > 0 and all(lib.inq_parse_accepted(parse, i) for i in range(count))

    def to_dot(self) -> str:
        with Scope() as scope:
            return written(lib.inq_grammar_write, self._read(scope), b"dot")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


def grammar(
    accepts: Callable[[str], object],
    *,
    examples: Iterable[str] = (),
    alphabet: Iterable[str] = (),
    teacher: Callable[[str], str | None] | None = None,
    question_format: Literal["term", "penman", "xml"] | None = None,
    method: Literal["auto", "eager", "lazy", "table"] = "auto",
    **options: Unpack[RunOptions],
) -> Grammar:
    """Learns the grammar of the graphs that `accepts` takes.

    `examples` are texts of accepted graphs, and questions come in their format. `alphabet` has
    symbols such as "f/2". A `teacher` takes a grammar and returns a term that it gets wrong, or
    None; only then is the verdict "exact" rather than "tested".
    """
    with Run(grammar, options) as run:
        settings = ffi.new("inq_grammar_options *", {"teacher": teacher is not None})
        settings.method = choose(lib.inq_grammar_method_names, method, "method")
        settings.examples = read_corpus(run, "example", examples)
        if symbols := "\n".join(alphabet):
            settings.alphabet = run.make(
                "names", lib.inq_alphabet_read, run.source("alphabet", symbols)
            )

        def to_call(question: Any) -> Call:
            judge = teacher if teacher and question.ask == lib.INQ_ASK_EQUIVALENT else accepts
            return judge, (text_of(question.text),)

        run.start(accepts, to_call, None)
        format = run.string(question_format) or lib.inq_corpus_format(settings.examples)
        evidence = ffi.new("inq_grammar_evidence *")
        found = run.learn("grammar", settings, format, summary=evidence)
        text = written(lib.inq_grammar_write, found, ffi.NULL)
        return run.result(Grammar, text=text, states=evidence.states, rules=evidence.rules)
