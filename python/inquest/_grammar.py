"""Grammars of strings, documents and graphs, from accept and reject."""

from __future__ import annotations

import html
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ._box import Call
from ._library import Scope, bytes_of, check, choose, ffi, lib, text_of, written
from ._result import Result
from ._run import Run, RunOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


Syntax = Literal["graphs", "strings", "json", "xml"]
Export = Literal["regex", "ebnf", "json-schema", "dtd", "rng", "grammar", "timbuk", "dfa", "dot"]


def read_corpus(scope: Scope, name: str, texts: Iterable[str], syntax: Syntax | None) -> Any:
    format = {"strings": "text", "graphs": None}.get(syntax or "graphs", syntax)
    corpus = scope.make("corpus", lib.inq_corpus_new, False)
    for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
        if format == "text":
            check(lib.inq_corpus_add_string(corpus, bytes_of(text)))
        else:
            source = scope.source(f"{name} {number}", text)
            check(lib.inq_corpus_read(corpus, source, scope.string(format)))
    return corpus


@dataclass(frozen=True, kw_only=True)
class Grammar(Result):
    text: str
    states: int
    rules: int
    syntax: Syntax = "graphs"

    def _read(self, scope: Scope) -> Any:
        source = scope.source("grammar", self.text)
        return scope.make("grammar", lib.inq_grammar_read, source, ffi.NULL)

    @property
    def doubts(self) -> list[str]:
        """The places where a grammar of JSON is known to differ from the black box."""
        with Scope() as scope:
            return written(lib.inq_grammar_doubts, self._read(scope)).splitlines()

    def accepts(self, graph: str) -> bool:
        """Whether it derives a graph, written as a term, in PENMAN or in XML; or else a text."""
        with Scope() as scope:
            corpus = read_corpus(
                scope, "graph", [graph], self.syntax if self.syntax != "xml" else None
            )
            parse = scope.make("parse", lib.inq_grammar_parse, self._read(scope), corpus)
            count = lib.inq_corpus_size(corpus)
            return count > 0 and all(lib.inq_parse_accepted(parse, i) for i in range(count))

    def export(self, format: Export) -> str:
        """The grammar as another tool reads it. Warns if that accepts more than the grammar."""
        with Scope() as scope:
            text, loosened = ffi.new("char **"), ffi.new("char **")
            check(lib.inq_grammar_export(self._read(scope), format.encode(), text, loosened))
            scope.callback(lib.inq_free, text[0])
            scope.callback(lib.inq_free, loosened[0])
            if notes := text_of(loosened[0]).strip():
                warnings.warn(notes, stacklevel=2)
            return text_of(text[0]).removesuffix("\n" if format == "regex" else "")

    def sample(
        self, count: int = 1, *, cover: bool = False, near_misses: bool = False, seed: int = 0
    ) -> list[str]:
        """Up to `count` different random members, after some that `cover` every rule.

        With `near_misses`, each is changed a little so that the grammar rejects it.
        """
        settings = {"count": count, "cover": cover, "near_misses": near_misses, "seed": seed}
        with Scope() as scope:
            slot, options = scope.slot("corpus"), ffi.new("inq_test_options *", settings)
            check(lib.inq_grammar_generate(self._read(scope), options, slot, ffi.NULL))
            if self.syntax == "graphs":
                return written(lib.inq_corpus_write, slot[0], ffi.NULL).splitlines()
            size = lib.inq_corpus_size(slot[0])
            return [text_of(lib.inq_corpus_text(slot[0], i)) for i in range(size)]

    def difference(self, other: Grammar) -> str | None:
        """A smallest input that just one of the two accepts, or None if they are equal."""
        with Scope() as scope:
            slot, grammars = scope.slot("dag"), (self._read(scope), other._read(scope))
            check(lib.inq_grammar_difference(*grammars, 0, slot, ffi.new("bool *")))
            if not slot[0]:
                return None
            if text := lib.inq_dag_text(slot[0]):
                return text_of(text)
            return written(lib.inq_dag_write, slot[0], ffi.NULL).removesuffix("\n")

    def to_dot(self) -> str:
        with Scope() as scope:
            return written(lib.inq_grammar_write, self._read(scope), b"dot")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


def grammar(
    accepts: Callable[[str], object],
    *,
    examples: Iterable[str] = (),
    syntax: Syntax | None = None,
    alphabet: Iterable[str] = (),
    teacher: Callable[[str], str | None] | None = None,
    question_format: Literal["term", "penman", "xml"] | None = None,
    method: Literal["auto", "eager", "lazy", "table"] = "auto",
    elements_only: bool = False,
    **options: Unpack[RunOptions],
) -> Grammar:
    """Learns the grammar of the strings, documents or graphs that `accepts` takes.

    `examples` are accepted inputs, and questions come in their format. That goes by their content,
    unless `syntax` is given, as it must be for "strings". `alphabet` has
    symbols such as "f/2". A `teacher` takes a grammar and returns a term that it gets wrong, or
    None; only then is the verdict "exact" rather than "tested". With `elements_only`, the
    attributes and text of XML are not learned.
    """
    with Run(grammar, options) as run:
        settings = ffi.new("inq_grammar_options *", {"teacher": teacher is not None})
        settings.method = choose(lib.inq_grammar_method_names, method, "method")
        settings.elements_only = elements_only
        settings.examples = read_corpus(run, "example", examples, syntax)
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
        if evidence.caveat and not run.spent:
            warnings.warn(text_of(evidence.caveat), stacklevel=2)
        text = written(lib.inq_grammar_write, found, ffi.NULL)
        name = text_of(lib.inq_syntax_names[lib.inq_grammar_syntax(found)])
        return run.result(
            Grammar, text=text, states=evidence.states, rules=evidence.rules, syntax=name
        )
