"""Learning JSON from real validators, and what they make of the results."""

import json
import random
import runpy
import shutil
import subprocess
import textwrap
from pathlib import Path

import jsonschema
import pytest
from json_documents import ajv_verdicts, ajv_worker, mutants, validator, worker, write_lines
from json_schemas import CASES, INTEGER, TEXT, array, pattern, record

ISO = Path("/usr/share/iso-codes/json")
HAS_AJV = shutil.which("node") and Path("/usr/share/nodejs/ajv").is_dir()


@pytest.fixture
def grammar(inquest):
    return lambda *arguments, **options: inquest("grammar", *arguments, **options)


def learn(grammar, schema, examples, *options, name="learned", box=worker, **settings):
    Path("schema.json").write_text(json.dumps(schema))
    files = ["--examples", write_lines("examples.json", examples), "-o", name]
    return grammar("learn", *files, "--reliable", *options, *box("schema.json"), **settings)


def export(grammar):
    done = grammar("convert", "learned", "-o", "learned.json")
    schema = json.loads(Path("learned.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return schema, done.stderr


def accepted(grammar, documents):
    done = grammar("parse", "learned", write_lines("parsed.json", documents), status=None)
    return [line.split("\t")[1] == "accepted" for line in done.stdout.splitlines()]


def samples(grammar, *options):
    folder = Path("samples" + "".join(options))
    grammar("sample", "learned", *options, "--count", 60, "--folder", folder)
    return [json.loads(path.read_text()) for path in folder.glob("*.json")]


def check_agreement(grammar, schema, originals):
    is_valid = validator(schema)
    documents = mutants(originals, 1000, random.Random(0))
    truth = list(map(is_valid, documents))
    assert 0 < sum(truth) < len(documents)
    learned, loosened = export(grammar)
    assert not loosened
    assert list(map(validator(learned), documents)) == truth
    assert accepted(grammar, documents) == truth
    members, misses = samples(grammar, "--cover"), samples(grammar, "--near-misses")
    assert len(members) > 10 and all(map(is_valid, members))
    assert len(misses) > 50 and not any(map(is_valid, misses))
    return learned


@pytest.mark.parametrize("name", CASES)
def test_results_agree_with_the_validator_on_mutants(grammar, name):
    schema, examples = CASES[name]
    assert "fits every answer" in learn(grammar, schema, examples).stderr
    check_agreement(grammar, schema, examples)


@pytest.mark.skipif(not ISO.is_dir(), reason="needs the Debian package iso-codes")
def test_a_shipped_schema_is_learned_from_its_data(grammar):
    schema = json.loads((ISO / "schema-3166-1.json").read_text())
    whole = json.loads((ISO / "iso_3166-1.json").read_text())
    learn(grammar, schema, [whole])
    learned = check_agreement(grammar, schema, [{"3166-1": [x]} for x in whole["3166-1"]])
    true, found = (x["properties"]["3166-1"]["items"] for x in (schema, learned))
    assert set(found["required"]) == set(true["required"])
    for key, described in true["properties"].items():
        del described["description"]
        assert found["properties"][key] == described


@pytest.mark.skipif(not HAS_AJV, reason="needs the Debian package node-ajv")
def test_dates_are_learned_from_ajv_and_it_reads_the_result(grammar, monkeypatch):
    monkeypatch.setenv("NODE_PATH", "/usr/share/nodejs")
    person, people = CASES["person"]
    schema = record({"born": {**TEXT, "format": "date"}, "who": array(person)})
    examples = [{"born": "1990-05-17", "who": people}]
    learn(grammar, schema, examples, box=ajv_worker)
    assert export(grammar)[0]["properties"]["born"]["format"] == "date"
    documents = mutants(examples, 2000, random.Random(0)) + samples(grammar, "--cover")
    truth = ajv_verdicts("schema.json", documents)
    assert all(truth[2000:]) and ajv_verdicts("learned.json", documents) == truth


def test_the_schema_is_written_as_it_was(grammar):
    for name in ("tree", "childless"):
        learn(grammar, *CASES[name])
        assert export(grammar)[0] == {
            "$schema": "http://json-schema.org/draft-07/schema#",
            **CASES[name][0],
        }
    learn(grammar, *CASES["ties"])
    assert export(grammar)[0]["dependencies"] == {"group": ["user"]}
    learn(grammar, *CASES["linked"])
    assert export(grammar)[0]["properties"] == CASES["linked"][0]["properties"]
    lists = record({"platforms": array(TEXT), "licences": array(TEXT)})
    learn(grammar, lists, [{"platforms": ["any"], "licences": ["MIT"]}])
    assert export(grammar)[0]["properties"] == lists["properties"]


def test_diff_gives_a_small_document(grammar):
    def tree(most):
        return record({"n": INTEGER}, {"parts": array({"$ref": "#"}, maxItems=most)})

    examples = [{"n": 1, "parts": [{"n": 2}]}]
    learn(grammar, tree(3), examples, name="three")
    learn(grammar, tree(3), [{"parts": [], "n": 7}], "--seed", 1, name="same")
    learn(grammar, tree(4), examples, name="four")
    grammar("diff", "three", "same")
    witness = json.loads(grammar("diff", "three", "four", status=1).stdout)
    assert witness == {"n": 0, "parts": [{"n": 0}] * 4}


def test_parse_says_where_a_document_is_wrong(grammar):
    learn(grammar, *CASES["person"])
    good = {"name": "A", "role": "user"}
    documents = [{**good, "age": 151}, {**good, "home": {"zip": "12345"}}, {**good, "x": 1}, []]
    said = grammar("parse", "learned", write_lines("bad.json", documents), status=1).stdout
    assert [line.split("\t")[2] for line in said.splitlines()] == [
        "/age cannot be 151; it takes integer 0..150",
        '/home lacks the key "street"',
        "/x is not allowed",
        "the document cannot be []",
    ]


def test_a_repeated_group_in_a_string_is_reported(grammar):
    schema = record({"slug": pattern("^[a-z]+(-[a-z]+)*$")})
    said = learn(grammar, schema, [{"slug": "a-few-words"}], "--report", "report").stderr
    assert "At /slug, the form of the strings was not found" in said and "inexact" in said
    assert "At /slug" in json.loads(Path("report").read_text())["doubts"][0]
    learned, loosened = export(grammar)
    assert "known to differ" in loosened and "At /slug" in learned["$comment"]
    assert all(map(validator(schema), samples(grammar, "--cover")))


def test_a_comparison_of_two_values_is_reported(library):
    def is_span(text):
        span = json.loads(text)
        return (
            validator(record({"from": INTEGER, "to": INTEGER}))(span) and span["from"] <= span["to"]
        )

    found = library.grammar(is_span, examples=['{"from": 3, "to": 8}'], reliable=True)
    assert found.syntax == "json" and found.accepts('{"from": 100, "to": 200}')
    assert '"from" and "to" depend on each other' in found.doubts[0]
    with pytest.warns(UserWarning, match="known to differ"):
        assert json.loads(found.export("json-schema"))["properties"]["to"] == INTEGER


@pytest.mark.parametrize(("step", "example"), [(7, 21), (16, -64), (1000, 3000), (4096, 4096)])
def test_any_whole_step_is_found(grammar, step, example):
    schema = {"type": "integer", "multipleOf": step}
    learn(grammar, record({"size": schema}), [{"size": example}])
    assert export(grammar)[0]["properties"]["size"] == schema


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('// exported\n{"a": 1}', 1),
        ("\n/* two\nlines */ [1]", 2),
        ('# exported\n{"a": 1}', 1),
        ('{\n  // the first\n  "a": 1}', 2),
        ('{"a": 1}\n{"a": 2} // the second', 2),
    ],
)
def test_a_comment_is_named_as_the_fault(grammar, text, line):
    Path("settings.json").write_text(text)
    said = grammar("convert", "settings.json", status=2).stderr
    assert f"settings.json:{line}:" in said and "bad JSON: a comment" in said


def test_a_rejected_example_is_named(grammar):
    said = learn(grammar, record({"a": TEXT}), [{"a": ""}, {"a": 1}], status=3).stderr
    assert "rejects the example examples.json:2" in said


def test_a_spent_budget_leaves_a_grammar_of_the_examples(grammar):
    schema, examples = CASES["shapes"]
    for budget in (5, 60):
        assert "so far" in learn(grammar, schema, examples, "--budget", budget, status=4).stderr
        assert accepted(grammar, examples) == [True]


def test_the_example_of_the_manual(library, root):
    folder = root / "examples" / "json-schema"
    assert subprocess.run([folder / "learn.sh", "--budget", "4"]).returncode == 4
    is_job = runpy.run_path(folder / "validate.py")["is_job"]
    examples = [(folder / "nightly.json").read_text()]
    found = library.grammar(lambda text: is_job(json.loads(text)), examples=examples)
    assert found.text == (folder / "job.grammar").read_text()
    manual = (root / "docs" / "json.md").read_text()
    assert textwrap.indent(found.export("json-schema"), "    ") in manual
