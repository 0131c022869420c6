"""`inquest grammar learn`, with real validators and real automata."""

import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

needs_xmllint = pytest.mark.skipif(not shutil.which("xmllint"), reason="needs xmllint")

EVEN = "start N1\nN1[] -> a(N2[])\nN1[] -> nil\nN2[] -> a(N1[])\n"
WORKER = """
import json, sys
for line in sys.stdin:
    question = json.loads(line)
    graph = question.get("graph")
    print(json.dumps({"id": question["id"], "answer": eval(sys.argv[1])}), flush=True)
"""


def worker(expression):
    return ["--worker", "--", sys.executable, "-c", WORKER, expression]


@pytest.fixture
def learn(inquest):
    Path("alphabet").write_text("nil/0\na/1\n")
    Path("even").write_text(EVEN)
    return lambda *arguments, **options: inquest("grammar", "learn", *arguments, **options)


def report():
    return json.loads(Path("report").read_text())


@needs_xmllint
def test_the_example_recovers_its_schema_from_xmllint(inquest, root):
    folder = root / "examples" / "xml-schema"
    subprocess.run([folder / "learn.sh", "-j2", "-o", "learned", "--report", "report"], check=True)
    assert inquest("grammar", "convert", "learned", "--format", "dtd").stdout in (
        root / "docs" / "xml.md"
    ).read_text().replace("\n    ", "\n")
    inquest("grammar", "diff", "learned", folder / "recipe.grammar")
    inquest("grammar", "parse", "learned", folder / "porridge.xml")
    assert report()["verdict"] == "tested"
    assert report()["result"] == Path("learned").read_text()


@needs_xmllint
def test_a_rejected_example_stops_the_run_at_once(learn):
    Path("a.dtd").write_text("<!ELEMENT a EMPTY>")
    Path("one.xml").write_text('<!DOCTYPE a SYSTEM "a.dtd"><a/>')
    box = ["--", "xmllint", "--nonet", "--noout", "--valid"]
    done = learn("--examples", "one.xml", "--report", "report", *box, status=3)
    assert "rejects the example one.xml" in done.stderr and "--dtdvalid" in done.stderr
    assert "To see why it fails" in done.stderr
    assert not done.stdout and report()["questions"] == 6
    learn("--examples", "one.xml", "--report", "report", "--reliable", *box, status=3)
    assert report()["questions"] == 2


@pytest.mark.parametrize(
    ("example", "options", "name", "text"),
    [
        ("<a x='1'>hi</a>", [], ".conf", '<a x="1">hi</a>'),
        ("<a/>", ["--suffix", "svg"], ".svg", "<a/>"),
        ("<a/>", ["--question-format", "term"], ".term", "a"),
        ("a(b)", ["--question-format", "xml"], ".xml", "<a><b/></a>"),
        ("(w / want :ARG0 w)", [], ".conf", ":ARG0 w)"),
    ],
)
def test_questions_look_like_the_examples(learn, example, options, name, text):
    Path("one.conf").write_text(example)
    box = ["--", "sh", "-c", 'echo "$0" >name; cp "$0" question', "{file}"]
    learn("--examples", "one.conf", *options, "--budget", 1, *box, status=4)
    assert Path("name").read_text().strip().endswith(name)
    assert Path("question").read_text().rstrip("\n").endswith(text)


def test_a_worker_gets_terms_and_operands_are_more_examples(learn):
    Path("1.xml").write_text("<a/>")
    Path("2.xml").write_text("<a><b/></a>")
    done = learn("--examples", "1.xml", "2.xml", *worker("graph in ('a', '@(a, b)')"))
    assert "3 nonterminals and 3 rules" in done.stderr and "not proved" in done.stderr


def test_an_alphabet_alone_will_do(learn, inquest):
    learn("--alphabet", "alphabet", "-o", "learned", *worker("graph.count('a') % 2 == 0"))
    inquest("grammar", "diff", "learned", "even")


def test_a_run_cut_short_gives_a_grammar_and_resumes(learn, inquest):
    arguments = ["--simulate", "even", "--no-teacher", "--journal", "journal", "--report", "report"]
    done = learn(*arguments, "--budget", 3, status=4)
    inquest("grammar", "info", "-", input=done.stdout)
    assert "may be wrong" in done.stderr and report()["verdict"] == "unfinished"
    assert learn(*arguments).stdout == inquest("grammar", "minimize", "even").stdout
    assert report()["reused"] == 3


def test_a_person_can_be_the_teacher(learn):
    done = learn("--teacher", "--interactive", "--method", "lazy", input="f(_)\nnone\n")
    assert done.stdout == "start N1\nN1[] -> f(_)\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--", "true"], "no graph to begin with"),
        (["--teacher", "--", "true"], "--teacher needs"),
        (["even", "--", "true"], "Put --examples before"),
        (["--alphabet", "even", "--", "true"], "even:1:"),
        (["--examples", "shared", "--question-format", "xml", "--", "true"], "shared:1: XML holds"),
    ],
)
def test_bad_usage_is_refused_before_any_question(learn, arguments, words):
    Path("shared").write_text("a(b(?x), c(?x))\n")
    assert words in learn(*arguments, status=2).stderr


MINIMAL = {
    "dfa/tomita_3.dot": (4, 8),
    "dfa/tomita_5.dot": (4, 9),
    "dfa/tomita_7.dot": (4, 8),
    "dfa/peterson2.dot": (49, 99),
    "dfa/pots2.dot.gz": (663, 3281),
    "timbuk/A0053.timbuk": (29, 338),
    "timbuk/A0054.timbuk": (28, 375),
    "timbuk/A0055.timbuk": (29, 396),
    "timbuk/A0063.timbuk": (11, 50),
    "timbuk/A0070.timbuk": (11, 50),
}


@pytest.mark.parametrize("name", MINIMAL)
def test_real_automata_have_their_known_minimal_sizes(learn, inquest, data, name):
    path = data / "grammars" / name
    minimal = inquest("grammar", "minimize", path).stdout
    heads = [line.split()[0] for line in minimal.splitlines() if "->" in line]
    assert (len(set(heads)), len(heads)) == MINIMAL[name]
    if "pots2" not in name:  # the benchmark learns it
        assert learn("--simulate", path).stdout == minimal


def test_real_automata_have_their_known_smallest_differences(inquest, data):
    known = {("A0054", "A0055"): 17, ("A0063", "A0070"): 35}
    paths = sorted((data / "grammars" / "timbuk").glob("*.timbuk"))
    assert len(paths) == 5
    for one, other in itertools.combinations(paths, 2):
        graph = inquest("grammar", "diff", one, other, status=1).stdout
        assert 1 + graph.count("(") + graph.count(",") == known.get((one.stem, other.stem), 13)
