"""Learning strings from real parsers, and what other tools make of the results."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from string_parsers import PARSERS, mutants, worker

RULE = """
import json, re, sys
rule = compile(sys.argv[1], "rule", "eval")
for line in sys.stdin:
    question = json.loads(line)
    s = question["text"]
    print(json.dumps({"id": question["id"], "answer": bool(eval(rule))}), flush=True)
"""


def box(rule):
    """A worker that accepts the strings s for which a Python expression is true."""
    return ["--worker", "--", sys.executable, "-c", RULE, rule]


def write_lines(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return name


@pytest.fixture
def grammar(inquest):
    return lambda *arguments, **options: inquest("grammar", *arguments, **options)


@pytest.fixture
def learn(grammar):
    def run(examples, *arguments, **options):
        examples = write_lines("examples", examples)
        return grammar("learn", "--examples", examples, "--from", "strings", *arguments, **options)

    return run


def accepted(grammar, name, lines):
    parsed = grammar("parse", name, write_lines("lines", lines), status=None).stdout
    return [line.split("\t")[1] == "accepted" for line in parsed.splitlines()]


def one_line_mutants(parser):
    return [text for text in mutants(parser, 4000, random.Random(0)) if text and "\n" not in text]


def samples(grammar, *options):
    folder = Path("samples" + "".join(options))
    done = grammar("sample", "learned", *options, "--count", 300, "--folder", folder)
    return [path.read_bytes().decode() for path in folder.iterdir()], done.stderr


@pytest.mark.parametrize("name", ["float", "ipv4", "version"])
def test_a_regex_agrees_with_its_parser_in_grep_and_python(learn, name):
    parser = PARSERS[name]
    learn(parser.examples, "--format", "regex", "-o", "regex", *worker(name))
    texts = one_line_mutants(parser)
    valid = [text for text in texts if parser.accepts(text)]
    assert 100 < len(valid) < len(texts) - 1000
    pattern = re.compile(Path("regex").read_text(encoding="utf-8").removesuffix("\n"))
    assert list(filter(pattern.search, texts)) == valid
    grep = ["grep", "-P", "-f", "regex", write_lines("mutants", texts)]
    environment = {"LC_ALL": "C.UTF-8", "PATH": "/usr/bin:/bin"}
    assert subprocess.check_output(grep, text=True, env=environment).splitlines() == valid


@pytest.mark.parametrize("name", ["json", "blocks"])
def test_a_nested_language_is_parsed_and_sampled(learn, grammar, name):
    parser = PARSERS[name]
    learn(parser.examples, "-o", "learned", *worker(name))
    texts = one_line_mutants(parser)
    assert accepted(grammar, "learned", texts) == list(map(parser.accepts, texts))
    members, notes = samples(grammar, "--cover")
    assert len(members) >= 300 and all(map(parser.accepts, members)) and "rule" not in notes
    misses, _ = samples(grammar, "--near-misses")
    assert len(misses) == 300 and not any(map(parser.accepts, misses))
    assert "ebnf" in grammar("convert", "learned", "--format", "regex", status=2).stderr


def reduces(pattern, text="s"):
    """A rule: replacing the pattern by @, again and again, leaves just that."""
    step = f"(t := re.sub({pattern!r}, '@', t, flags=re.S))"
    return f"'@' not in s and (t := {text}) and [{step} for _ in range(len(s) // 2 + 1)][-1] == '@'"


@pytest.mark.parametrize(
    ("rule", "examples", "good", "bad"),
    [
        (
            reduces("<a>@*</a>|<b>@*</b>|x"),
            ["<b><a>x</a></b>"],
            "<a><b></b>x</a>",
            "<a><b></a></b>",
        ),
        (reduces("list<@>|int"), ["list<int>"], "list<list<list<int>>>", "list<list<int>"),
        (
            reduces(r"\[@*\]", r"re.sub(r'(?s)/\*.*?\*/', '', s)"),
            ["[/* a */[]]"],
            "[[/*]*/]/*[[*/]",
            "[/*]*/",
        ),
        (reduces("a@?b"), ["ab", "aabb"], "a" * 30 + "b" * 30, "a" * 30 + "b" * 29),
    ],
    ids=["tags", "angles", "comments", "letters"],
)
def test_other_brackets_are_found(learn, grammar, rule, examples, good, bad):
    assert "fits every answer" in learn(examples, "-o", "learned", *box(rule)).stderr
    assert accepted(grammar, "learned", [good, bad]) == [True, False]


@pytest.mark.parametrize(
    ("rule", "examples"),
    [
        ("re.fullmatch('[ab]*', s) and s == s[::-1]", ["aba", "abba"]),
        (r"re.fullmatch(r'([a-z]+)=\1', s)", ["ab=ab"]),
        ("s == ''.join(c * (len(s) // 3) for c in 'abc')", ["abc", "aabbcc"]),
        ("(m := re.fullmatch('([0-9]+):([a-z]*)', s)) and int(m[1]) == len(m[2])", ["3:abc"]),
    ],
    ids=["palindromes", "copies", "three counts", "length field"],
)
def test_a_language_beyond_the_learner_is_named_so(learn, rule, examples):
    assert "neither regular nor" in learn(examples, *box(rule), status=2).stderr


def test_a_checksum_is_not_taken_for_nesting(learn, grammar):
    rule = "re.fullmatch('[0-9]+', s) and sum(map(int, s)) % 10 == 0"
    learn(["19", "5050"], "-o", "learned", *box(rule))
    assert accepted(grammar, "learned", ["1234", "1235"]) == [True, False]


def test_forbidden_sequences_among_free_characters_are_found(learn, grammar):
    rule = "s and ' ' not in s and '@{' not in s and not s.endswith('.lock') and s[:2] != 'x-'"
    learn(["main", "a/b.locks", "fix-it"], "-o", "learned", *box(rule))
    valid, invalid = ["a{@b", "a.lock.b", "a.loc", "ax-"], ["a@{b", "b.lock", "x-b"]
    assert all(accepted(grammar, "learned", valid))
    assert not any(accepted(grammar, "learned", invalid))


def test_a_low_limit_on_length_is_learned_and_a_high_one_reported(learn):
    low = learn(["ab"], "--format", "regex", *box("re.fullmatch('[a-z]{1,40}', s)"))
    assert low.stdout == "^[a-z]{1,40}$(?!\\n)\n"
    high = learn(["ab"], "--report", "report", *box("re.fullmatch('[a-z]{1,253}', s)"))
    assert "limit on length" in high.stderr and "known to be inexact" in high.stderr
    assert "limit on length" in json.loads(Path("report").read_text())["caveat"]


def test_a_command_reads_strings_of_several_lines_from_files(grammar):
    Path("one.conf").write_text("a\na\n")
    judge = ["grep", "-qPz", r"\A(a\n)+\z", "{file}"]
    options = ["--from", "text", "--format", "regex", "--random-tests", 50, "--reliable"]
    done = grammar("learn", "--examples", "one.conf", *options, "--", *judge)
    assert done.stdout == "^(?:a\\n)+$(?!\\n)\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_whole_files_keep_their_carriage_returns_and_marks(grammar, mark):
    Path("dos").write_bytes(f"{mark}a\r\na\r\n".encode())
    Path("unix").write_bytes(f"{mark}a\na\n".encode())
    judge = box(rf"re.fullmatch({mark!a} + '(a\r\n)+', s)")
    grammar("learn", "--examples", "dos", "--from", "text", "--reliable", "-o", "learned", *judge)
    lines = grammar("parse", "learned", "--from", "text", "dos", "unix", status=1).stdout
    assert [line.split("\t")[1] for line in lines.splitlines()] == ["accepted", "rejected"]


def test_a_grammar_without_symbols_rejects_every_string(grammar):
    Path("empty").write_text("syntax strings\nstart S\n")
    assert "rejected" in grammar("parse", "empty", write_lines("one", ["a"]), status=1).stdout


def test_wrong_answers_are_outvoted(learn):
    rule = (
        "bool(re.fullmatch('-?[0-9]+', s)) != (__import__('zlib').crc32(line.encode()) % 100 < 2)"
    )
    done = learn(["-12"], "--format", "regex", *box(rule))
    assert done.stdout == "^-?[0-9]+$(?!\\n)\n" and "but the wrong ones" in done.stderr


def test_a_rejected_example_is_named(learn):
    done = learn(["12", "x"], *box("s.isdigit()"), status=3)
    assert "rejects the example examples:2" in done.stderr


def test_a_spent_budget_leaves_a_grammar_and_the_run_goes_on(learn):
    arguments = ["--journal", "answers", "--format", "regex", *box("re.fullmatch('x[0-9]+', s)")]
    assert "so far" in learn(["x1"], "--budget", 300, *arguments, status=4).stderr
    assert learn(["x1"], *arguments).stdout == "^x[0-9]+$(?!\\n)\n"


def test_a_further_example_adds_its_keyword_and_reuses_the_answers(learn):
    arguments = ["--journal", "answers", "--format", "regex", *box("re.fullmatch('[0-9]|none', s)")]
    assert learn(["1"], *arguments).stdout == "^[0-9]$(?!\\n)\n"
    done = learn(["1", "none"], *arguments)
    assert "none" in done.stdout and "reused" in done.stderr


def test_two_nested_languages_differ_in_a_text(learn, grammar):
    learn(["[1,[2]]"], "-o", "strict", *box(reduces(r"\[(@(,@)*)?\]|[0-9]")))
    learn(["[1,[2]]"], "-o", "lenient", *box(reduces(r"\[(@(,@)*,?)?\]|[0-9]")))
    assert re.search(r"\[[0-9],\]", grammar("diff", "strict", "lenient", status=1).stdout)
    assert grammar("diff", "strict", "strict").stdout == "equal\n"


def test_python_learns_exports_and_warns(library):
    parser = PARSERS["ipv4"]
    strict = library.grammar(parser.accepts, examples=parser.examples, syntax="strings")
    assert re.search(strict.export("regex"), "10.0.255.1") and not strict.accepts("10.0.256.1")
    assert all(map(parser.accepts, strict.sample(50, cover=True)))
    with pytest.warns(UserWarning, match="limit on length"):
        loose = library.grammar(
            re.compile("[0-9.]{1,200}").fullmatch, examples=["1.2"], syntax="strings"
        )
    assert len(strict.difference(loose)) == 1


@pytest.mark.skipif(not shutil.which("dpkg-parsechangelog"), reason="needs dpkg-dev")
@pytest.mark.skipif(bool(os.environ.get("INQUEST_SANITIZE")), reason="it starts too many processes")
def test_the_example_shows_where_two_parsers_of_versions_disagree(program, root):
    folder = root / "examples" / "version-formats"
    shown = subprocess.check_output([folder / "demo.sh", program, "."], text=True)
    regex, difference = shown.splitlines()
    assert regex in (root / "docs" / "strings.md").read_text()
    assert all(re.search(regex, line) for line in (folder / "versions.txt").read_text().split())
    subprocess.run(["dpkg", "--validate-version", "--", difference], check=True)
    question = json.dumps({"id": 1, "text": difference}) + "\n"
    reply = subprocess.check_output([folder / "worker.pl"], input=question, text=True)
    assert json.loads(reply) == {"id": 1, "answer": False}
