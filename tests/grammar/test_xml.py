"""Learning XML from libxml2, and what xmllint makes of the results."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from documents import verdicts, worker, write_mutants, xmllint

pytestmark = pytest.mark.skipif(not shutil.which("xmllint"), reason="needs xmllint")

FILES = Path(__file__).parent / "xml"
DOCBOOK = Path("/usr/share/xml/docbook/schema/dtd/4.5/docbookx.dtd")
RULE = """
import json, sys
from xml.etree.ElementTree import fromstring
for line in sys.stdin:
    question = json.loads(line)
    root = fromstring(question["graph"])
    print(json.dumps({"id": question["id"], "answer": bool(eval(sys.argv[1]))}), flush=True)
"""


@pytest.fixture
def grammar(inquest):
    return lambda *arguments, **options: inquest("grammar", *arguments, **options)


def accepted(grammar, name, paths):
    lines = grammar("parse", name, *paths, status=1).stdout.splitlines()
    return [line.split("\t")[1] == "accepted" for line in lines]


def export(grammar, name, kind):
    """Gives what was loosened."""
    return grammar("convert", name, "--format", kind, "-o", f"learned.{kind}").stderr


def samples(grammar, *options):
    folder = Path("samples" + "".join(options))
    grammar("sample", "learned", *options, "--count", 100, "--folder", folder)
    return sorted(map(str, folder.iterdir()))


@pytest.mark.parametrize(
    ("schema", "exact", "loosened"),
    [
        ("order.xsd", ["rng"], "<id> has several meanings"),
        ("shapes.rng", ["rng"], "<shape> takes its attributes, text and children in any"),
        ("job.xsd", ["rng"], "<job> takes its children in any number"),
        ("shop.xsd", [], "the attribute sku of <product> need not be unique"),
        ("library.dtd", ["dtd"], ""),
    ],
)
def test_results_agree_with_xmllint_on_mutants(grammar, schema, exact, loosened):
    schema = FILES / schema
    example = schema.with_suffix(".xml")
    grammar("learn", "--examples", example, "-o", "learned", *worker(schema))
    grammar("parse", "learned", example)
    paths = write_mutants([example], Path("mutants"), 2000, random.Random(0))
    truth = verdicts(schema, paths)
    assert 10 < sum(truth) < len(paths) - 10
    assert accepted(grammar, "learned", paths) == truth
    assert loosened in export(grammar, "learned", "dtd")
    assert not export(grammar, "learned", "rng") or "rng" not in exact
    for kind in ("dtd", "rng"):
        found = verdicts(f"learned.{kind}", paths)
        assert found == truth if kind in exact else all(map(int.__ge__, found, truth))
    assert all(verdicts(schema, samples(grammar, "--cover")))
    assert not any(verdicts(schema, samples(grammar, "--near-misses")))
    grammar("minimize", "learned", "-o", "minimal")
    assert (
        grammar("convert", "minimal", "--format", "rng").stdout == Path("learned.rng").read_text()
    )


@pytest.mark.skipif(not DOCBOOK.exists(), reason="needs the Debian package docbook-xml")
def test_docbook_keeps_its_cross_references(grammar):
    grammar("learn", "--examples", FILES / "article.xml", "-o", "learned", *worker(DOCBOOK))
    assert not export(grammar, "learned", "dtd")
    assert "linkend IDREF #REQUIRED" in Path("learned.dtd").read_text()
    assert all(verdicts(DOCBOOK, samples(grammar)[:10]))


def test_an_odd_first_value_does_not_make_numbers_an_enumeration(grammar):
    Path("a.xml").write_text("<a><n>1e3</n><n>2</n></a>")
    Path("numbers.xml").write_text("<a><n>120</n><n>-3</n><n>2.5</n></a>")
    Path("word.xml").write_text("<a><n>two</n></a>")
    Path("a.xsd").write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType>'
        '<sequence><element name="n" type="double" maxOccurs="unbounded"/></sequence>'
        "</complexType></element></schema>"
    )
    grammar("learn", "--examples", "a.xml", "-o", "learned", *worker("a.xsd"))
    assert accepted(grammar, "learned", ["a.xml", "numbers.xml", "word.xml"]) == [True, True, False]


def test_prefixes_do_not_matter_and_diff_gives_a_document(grammar):
    schema, plain = FILES / "shop.xsd", (FILES / "shop.xml").read_text()
    prefixed = plain.replace("<", "<s:").replace("<s:/", "</s:").replace("xmlns", "xmlns:s")
    Path("prefixed.xml").write_text(prefixed)
    Path("foreign.xml").write_text(plain.replace("urn:example:shop", "urn:example:other"))
    Path("other.xsd").write_text(schema.read_text().replace('"xs:decimal"', '"xs:token"'))
    grammar("learn", "--examples", FILES / "shop.xml", "-o", "one", *worker(schema))
    grammar("learn", "--examples", "prefixed.xml", "-o", "same", *worker(schema))
    grammar("learn", "--examples", "prefixed.xml", "-o", "other", *worker("other.xsd"))
    assert accepted(grammar, "one", ["prefixed.xml", "foreign.xml"]) == [True, False]
    grammar("diff", "one", "same")
    Path("witness.xml").write_text(grammar("diff", "one", "other", status=1).stdout)
    assert verdicts(schema, ["witness.xml"]) + verdicts("other.xsd", ["witness.xml"]) == [
        False,
        True,
    ]


@pytest.mark.parametrize("first", ["", "grep -q DOCTYPE $0 || exit 0;"])
def test_a_doctype_is_kept_if_the_black_box_needs_it(grammar, first):
    doctype = "<!DOCTYPE a [<!ELEMENT a EMPTY><!ATTLIST a k NMTOKEN #REQUIRED>]>"
    Path("a.xml").write_text(f'<?xml version="1.0"?>\n<!-- <a> -->{doctype}\n<a k="x"/>')
    box = ["xmllint", "--nonet", "--noout", "--valid"]
    script = f"{first} {' '.join(box)} $0"
    grammar("learn", "--examples", "a.xml", "-o", "learned", "--", "sh", "-c", script, "{file}")
    subprocess.run([*box, *samples(grammar)], check=True)
    assert not export(grammar, "learned", "dtd")
    assert "k NMTOKEN #REQUIRED" in Path("learned.dtd").read_text()


def test_an_element_keeps_a_text_that_no_other_can_replace(grammar):
    Path("a.xml").write_text("<r><n>north</n><n>south</n></r>")
    rule = "root.tag == 'r' and not (root.text or root.attrib or root.findall('*/*'))"
    rule += " and [(n.tag, n.text) for n in root] == [('n', 'north'), ('n', 'south')]"
    box = ["--question-format", "xml", "--worker", "--", sys.executable, "-c", RULE, rule]
    grammar("learn", "--examples", "a.xml", "-o", "learned", *box)
    assert grammar("sample", "learned", "--count", 5).stdout == Path("a.xml").read_text() + "\n"


def test_a_grammar_of_trees_is_exported_too(grammar, root):
    folder = root / "examples" / "xml-schema"
    assert "knows only elements" in export(grammar, folder / "recipe.grammar", "dtd")
    assert not export(grammar, folder / "recipe.grammar", "rng")
    assert "(title, ingredient+, step+, note?)" in Path("learned.dtd").read_text()
    subprocess.run([*xmllint("learned.rng"), folder / "porridge.xml"], check=True)
    paths = write_mutants([folder / "porridge.xml"], Path("mutants"), 1000, random.Random(0))
    assert verdicts("learned.rng", paths) == accepted(grammar, folder / "recipe.grammar", paths)


@pytest.mark.parametrize(
    ("rules", "model", "loosened"),
    [
        ("S[] -> @(r, a)\nS[] -> @(@(S[], b), a)", "(a, (b, a)*)", False),
        (
            "S[] -> @(r, a)\nS[] -> @(@(r, a), a)\nS[] -> @(@(@(r, a), a), a)",
            "(a, (a, a?)?)",
            False,
        ),
        (
            "R[] -> r\nR[] -> @(R[], a)\nR[] -> @(R[], b)\n"
            "S[] -> @(@(R[], a), a)\nS[] -> @(@(R[], a), b)",
            "(a | b)+",
            True,
        ),
    ],
)
def test_content_models_are_deterministic(grammar, rules, model, loosened):
    Path("given").write_text(f"start S\n{rules}\n")
    assert ("deterministic" in export(grammar, "given", "dtd")) == loosened
    assert f"<!ELEMENT r {model}>" in Path("learned.dtd").read_text()


@pytest.mark.parametrize("kind", ["dtd", "rng"])
@pytest.mark.parametrize(("rules", "words"), [("S[] -> f(a)", "'f'"), ("T[] -> a", "nothing")])
def test_other_grammars_are_refused(grammar, kind, rules, words):
    Path("given").write_text(f"start S\n{rules}\n")
    assert words in grammar("convert", "given", "--format", kind, status=2).stderr
