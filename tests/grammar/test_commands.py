"""The commands that need no black box, as a user runs them."""

import collections
import itertools
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

WANT = """\
start S
S[]     -> want(boy(?x), Act[?x])  # the boy is the one who acts
Act[?x] -> go(?x)
Act[?x] -> try(?x, Act[?x])
Act[?x] -> Act[?x] & Act[?x]
"""


@pytest.fixture
def grammar(inquest):
    Path("want").write_text(WANT)
    return lambda *arguments, **options: inquest("grammar", *arguments, **options)


def facts(grammar, text, *options):
    lines = grammar("info", "-", *options, input=text).stdout.splitlines()
    return dict(line.split("\t") for line in lines)


def nth_from_the_root(n):
    """Words whose nth letter is an a: any unambiguous grammar needs 2^n nonterminals."""
    rules = ["A0[] -> end", "A0[] -> a(A0[])", "A0[] -> b(A0[])", "A1[] -> a(A0[])"]
    rules += [f"A{i + 1}[] -> {letter}(A{i}[])" for i in range(1, n) for letter in "ab"]
    return "\n".join([f"start A{n}", *rules])


def test_info(grammar):
    assert facts(grammar, WANT) == {
        "nonterminals": "2",
        "start nonterminals": "1",
        "useless nonterminals": "0",
        "rules": "4",
        "symbols": "4",
        "operators": "5",
        "greatest rank": "1",
        "empty": "no",
        "strict OPDG": "yes",
        "normal form": "no",
        "unambiguous": "yes",
    }
    assert facts(grammar, WANT + "Go[?x] -> go(?x)")["ambiguous on"] == "[?x1] go(?x1)"
    assert facts(grammar, WANT, "--max-states", 1)["unambiguous"] == "unknown"
    assert facts(grammar, "start S\nS[] -> f(S[])")["empty"] == "yes"
    assert facts(grammar, "start S\nS[?z ?x] -> a(?x, b(_), c(?z, ?x))")["strict OPDG"] == "no"
    assert "Atc has no rule" in grammar("info", "-", input=WANT + "S[] -> f(Atc[])").stderr


def test_a_nonterminal_without_its_brackets_is_pointed_out(grammar):
    def warning(rule):
        return grammar("normalize", "-", input=WANT + rule).stderr

    assert "S is taken for a label" in warning("S[] -> and(S, S[])")
    assert "Act is taken for a label" in warning("S[] -> want(girl(?x), Act(?x))")
    assert not warning("S[] -> S(S[], S[])")


def test_convert_does_not_lose_the_rest_of_a_document_in_silence(grammar):
    Path("a.xml").write_text('<a x="1"><b/>text</a>')
    assert "would lose" in grammar("convert", "a.xml", "-o", "b.xml", status=2).stderr
    done = grammar("convert", "a.xml")
    assert done.stdout == "@(a, b)\n" and "without attributes and text" in done.stderr
    assert "one document" in grammar("convert", "-", "-o", "b.xml", input="a\nb", status=2).stderr


def test_an_automaton_saved_as_dot_can_be_read_back(grammar):
    Path("words").write_text("start S\nS[] -> nil\nS[] -> b(a(S[]))\n")
    grammar("minimize", "words", "-o", "words.dot")
    assert grammar("diff", "words", "words.dot").stdout == "equal\n"
    grammar("convert", "want", "-o", "want.dot")
    assert Path("want.dot").read_text() == grammar("convert", "want", "--format", "dot").stdout


@pytest.mark.parametrize(("ancestors", "accepted"), [(0, 4), (1, 3)])
def test_infer_keeps_xml_elements_apart(grammar, ancestors, accepted):
    Path("a.xml").write_text("<r><p><b><i/></b></p><q><b/><c/></q></r>")
    grammar("infer", "a.xml", "--ancestors", ancestors, "-o", "inferred")
    graphs = ["r", "@(@(r, q), p)", "@(r, @(@(@(q, c), b), c))", "@(r, @(q, @(b, i)))"]
    graphs += ["@(p, b)", "@(r, @(p, c))", "@(r, r)"]
    lines = grammar("parse", "inferred", "-", input="\n".join(graphs), status=1).stdout.splitlines()
    assert ["\taccepted" in line for line in lines] == [i < accepted for i in range(len(graphs))]


def test_parse_explains_each_verdict(grammar):
    graphs = """\
# ::id first ::date today
want(boy(?b), try(?b, go(?b)))
want(boy(?b), go(?b) & try(?b, fly(?b, far)))
[?b] go(?b)
want(a(?x) & b(?x))
"""
    lines = grammar(
        "parse", "want", "-", "--derivation", input=graphs, status=1
    ).stdout.splitlines()
    assert lines[:6] == [
        "first\taccepted",
        "    S[] -> want(boy(?x1), Act[?x1])",
        "    Act[?x1] -> try(?x1, Act[?x1])",
        "    Act[?x1] -> go(?x1)",
        "standard input:3\trejected\tnothing derives far",
        "standard input:4\trejected\tno start nonterminal derives it; Act does",
    ]
    assert "no grammar generates it: column 6" in lines[6]
    assert ":5:6: only the parallel edges" in grammar("convert", "-", input=graphs, status=2).stderr
    assert "holds a grammar" in grammar("parse", "want", "want", status=2).stderr
    assert "holds no graph" in grammar("parse", "want", "-", status=2).stderr


def test_depth_and_width_need_no_stack(grammar):
    size = 200_000
    deep = "want(boy(?x1), " + "try(?x1, " * size + "go(?x1)" + ")" * (size + 1) + "\n"
    wide = "want(boy(?x1), " + " & ".join(["go(?x1)"] * size) + ")\n"
    assert grammar("convert", "-", input=deep + wide).stdout == deep + wide
    assert grammar("parse", "want", "-", "--derivation", input=deep).stdout.count("\n") == size + 3
    nested = "".join(f"(v{i} / c :r " for i in range(size // 4)) + "v0" + ")" * (size // 4)
    assert (
        grammar("convert", "-", "--format", "penman", input=nested).stdout.count(":r") == size // 4
    )


def test_the_limit_of_states(grammar):
    Path("wide").write_text(nth_from_the_root(8))
    assert "256 nonterminals and" in grammar("minimize", "wide").stderr
    for command in ["minimize", "wide"], ["diff", "wide", "wide"]:
        done = grammar(*command, "--max-states", 255, status=2)
        assert "more than 255 states" in done.stderr and "--max-states" in done.stderr
        assert not done.stdout


def test_the_limit_of_rules(grammar):
    crowded = nth_from_the_root(8) + "\nA0[] -> f(" + ", ".join(["A0[]"] * 300) + ")"
    assert "5000000 rules" in grammar("minimize", "-", input=crowded, status=2).stderr


def test_a_difference_too_large_to_print(grammar):
    rules = [f"A{i + 1}[] -> f(A{i}[], A{i}[])" for i in range(80)]
    Path("huge").write_text("\n".join(["start A80", "A0[] -> a", *rules]))
    assert "only huge accepts" in grammar("diff", "huge", "-", input="start", status=2).stderr


def test_samples_are_seeded_members_of_the_size(grammar):
    drawn = grammar("sample", "want", "--size", 30, "-n", 50, "--seed", 1).stdout
    assert [line.count("(") for line in drawn.splitlines()] == [30] * 50
    grammar("parse", "want", "-", input=drawn)
    assert grammar("sample", "want", "--size", 30, "-n", 50, "--seed", 1).stdout == drawn
    assert grammar("sample", "want", "--size", 30, "-n", 50, "--seed", 2).stdout != drawn


def test_samples_are_uniform(grammar):
    Path("trees").write_text("start T\nT[] -> a\nT[] -> f(T[], T[])\nT[] -> g(T[], T[], T[])")
    counts = collections.Counter(
        grammar("sample", "trees", "--size", 7, "-n", 8000).stdout.splitlines()
    )
    assert len(counts) == 8
    assert all(880 < count < 1120 for count in counts.values())
    assert "nearest sizes are 1 and 3" in grammar("sample", "trees", "--size", 2, status=2).stderr
    assert len(re.findall("[afg]", grammar("sample", "trees", "--size", 2000).stdout)) == 2000
    assert "smaller size" in grammar("sample", "trees", "--size", 10**6, status=2).stderr


def test_fewer_ancestors_accept_more(grammar):
    Path("corpus").write_text("f(g(a), h(b))\nf(h(a), c & d)\n")
    probes = "f(g(a), h(b))\nf(g(a), c & c & d)\nf(h(b), h(a))\ng(g(b))\nf(g(a), z)\n"
    for ancestors, accepted in (2, 2), (1, 3), (0, 4):
        grammar("infer", "corpus", "-k", ancestors, "-o", "inferred")
        grammar("parse", "inferred", "corpus")
        lines = grammar("parse", "inferred", "-", input=probes, status=1).stdout.splitlines()
        assert ["accepted" in line for line in lines] == [i < accepted for i in range(5)]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_pictures_and_labels_stay_text(grammar):
    def draw(*arguments, **options):
        picture = grammar("convert", *arguments, "--format", "dot", **options).stdout
        return subprocess.check_output(["dot", "-Tsvg"], input=picture, encoding="utf-8")

    assert draw("want").count('class="cluster"') == 4
    assert r">&quot;]; \N &lt;b&gt;&amp;lt;<" in draw("-", input=r'[?x] "\"]; \\N <b>&lt;"(?x, a)')


# ---- PENMAN ----


def tokens(text):
    """Of each graph, with its variables numbered."""
    graphs = []
    for block in re.split(r"\n(?=\()", re.sub(r"(?m)^#.*", "", "\n" + text))[1:]:
        found = re.findall(r'"(?:[^"\\]|\\.)*"|[()~]|[^\s()"~]+', block)
        declared = [token for before, token in itertools.pairwise(found) if before == "("]
        numbers = {variable: number for number, variable in enumerate(declared)}
        graphs.append(
            [t if before == "/" else numbers.get(t, t) for before, t in itertools.pairwise(found)]
        )
    return graphs


def random_amr(chance, size):
    """With cycles, forward and crossing references, and constants that look like variables."""
    roles = [[] for _ in range(size)]
    for child in range(1, size):
        roles[chance.randrange(child)].append(child)
    for _ in range(size):
        value = chance.choice(
            [f"v{chance.randrange(size)}"] * 6 + ["b", "b2", "-", '"a (b) \\" #"']
        )
        roles[chance.randrange(size)].append(value + chance.choice(["", "", "", "~e.4"]))

    def node(number):
        chance.shuffle(roles[number])
        values = [node(value) if isinstance(value, int) else value for value in roles[number]]
        concept = chance.choice([" / boy", " / v1", " / see-01~e.2", ' / "x y"', ""])
        return (
            f"(v{number}{concept}"
            + "".join(f" :ARG{chance.randrange(2)} {v}" for v in values)
            + ")"
        )

    return node(0)


def test_penman_survives_the_round_trip_and_samples_are_penman(grammar):
    chance = random.Random(1)
    text = "\n".join(random_amr(chance, chance.randint(1, 12)) for _ in range(500))
    terms = grammar("convert", "-", input=text).stdout
    assert "~(" in terms
    assert tokens(grammar("convert", "-", "--format", "penman", input=terms).stdout) == tokens(text)
    for ancestors in 0, 1:
        grammar("infer", "-", "-k", ancestors, "-o", "inferred", input=text)
        grammar("parse", "inferred", "-", input=terms)
        assert (
            len(tokens(grammar("sample", "inferred", "-n", 200, "--format", "penman").stdout))
            == 200
        )


def test_comments_stay_with_their_graphs(grammar):
    text = (
        "# ::id a.1\n# ::snt The boy wants to go.\n"
        "(w / want-01\n      :ARG0 (b / boy)\n      :ARG1 (g / go-02\n            :ARG0 b))\n\n"
        "# ::id a.2\n(n / no)\n"
    )
    terms = grammar("convert", "-", input=text).stdout
    assert terms.splitlines()[2] == "/want-01(:ARG0(/boy(?x1), :ARG1(/go-02(:ARG0(?x1)))))"
    grammar("convert", "-", "-o", "back.amr", input=terms)
    assert Path("back.amr").read_text() == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(a / x\n :r (a / y))", ":2:6: the variable a is declared again, after line 1"),
        ('(a / x\n :name "Bob)\n(b / y :name "Al")', ":2:8: this quote is not closed"),
        ("(a / x :r (b / y)\n\n(c / z)", ":1:1: this '(' is never closed"),
        ("(a / x :r (b / y", ":1:11: this '(' is never closed"),
        ("(a / é))", ":1:8: this ')' closes nothing"),
        ("(a / x)\n :r b)", ":2:2: this role is outside any graph"),
        ("(a / x :r :s b)", ":1:11: expected the role's value"),
        ("(a / x y)", ":1:8: expected a role"),
    ],
)
def test_bad_penman_is_refused_with_its_place(grammar, text, message):
    assert message in grammar("convert", "-", input=text, status=2).stderr


@pytest.mark.parametrize(
    "term",
    [
        "f(a)",
        "/a(:r(_))",
        "/a(?x, :r(/b(?x)))",
        "/a(:r(=1) & :s(=2))",
        '/a(:r("=1) (b / c"))',
        "/a(_, _)",
        "/a(~)",
        "[?x] /a(?x)",
    ],
)
def test_other_graphs_are_not_written_as_penman(grammar, term):
    assert (
        "no PENMAN graph"
        in grammar("convert", "-", "--format", "penman", input=term, status=2).stderr
    )
