"""`--format ebnf`, as Lark reads it."""

import itertools
import json
import random
from pathlib import Path

import pytest
from string_parsers import PARSERS, mutants, worker

lark = pytest.importorskip("lark")

# Labels that need care in a string or a pattern, each with a member.
LETTERS = {
    "a": "a", "b": "b", "[Kk]": "K", "[Ss]": "s", "[0-9]": "7", '"': '"', "\\": "\\", "/": "/",
    "'": "'", "[\\n]": "\n", " ": " ", "[\\-\\]\\^]": "^", "é": "é", "[\\x01-\\x08]": "\x02",
}  # fmt: skip


def reader(text):
    parser = lark.Lark(text)

    def accepts(string):
        try:
            parser.parse(string)
        except lark.UnexpectedInput:
            return False
        return True

    return accepts


@pytest.fixture
def export(inquest):
    def run(rules, accepting):
        """Each rule is its state, its label and the states below it."""
        lines = ["syntax strings", "start " + " ".join(f"S{state}" for state in accepting)]
        for head, label, *states in [(0, "nil"), *rules]:
            below = ", ".join(f"S{state}[]" for state in states)
            lines.append(
                f"S{head}[] -> {json.dumps(label, ensure_ascii=False)}"
                + f"({below})" * bool(states)
            )
        Path("given").write_text("\n".join(lines) + "\n")
        return inquest("grammar", "convert", "given", "--format", "ebnf").stdout

    return run


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("json", ["value", "brackets", "braces", "string", "number"]),
        ("blocks", ["begin_end"]),
        ("float", ["number"]),
    ],
)
def test_lark_agrees_with_the_parser_on_mutants(inquest, name, rules):
    parser = PARSERS[name]
    Path("examples").write_text("".join(f"{line}\n" for line in parser.examples))
    examples = ["--examples", "examples", "--from", "strings"]
    inquest("grammar", "learn", *examples, "-o", "learned.lark", *worker(name))
    text = Path("learned.lark").read_text(encoding="utf-8")
    assert all(f"\n{rule}: " in text for rule in rules) and text.count("\n") < 25, text
    accepts = reader(text)
    texts = [x for x in mutants(parser, 4000, random.Random(0)) if len(x) < 45][:2000]
    valid = list(filter(parser.accepts, texts))
    assert 50 < len(valid) < len(texts) - 1000
    assert list(filter(accepts, texts)) == valid


def draw_rules(rng, labels, size, nests):
    """The states from 100 have just opened a pair, and those from 200 have closed one."""
    moves = itertools.product(labels, range(size))
    rules = [(rng.randrange(size), *move) for move in moves if rng.random() < 0.55]
    for state in range(size * nests):
        rules += [(100 + rng.randrange(2), "open (", state)] * (rng.random() < 0.6)
        rules += [(200 + rng.randrange(2), "close )", state)] * (rng.random() < 0.6)
    for pair in itertools.product([100, 101], [200, 201]):
        rules += [(rng.randrange(size), "nest", *pair)] * (nests and rng.random() < 0.7)
    return rules + [(rng.randrange(size), "inside (")] * nests


def run_automaton(rules, labels):
    step = {tuple(side): head for head, *side in rules}
    stack = [0]
    for label in labels:
        stack[-1] = step.get((label, stack[-1]))
        if label == "open (":
            stack.append(step.get(("inside (",)))
        elif label == "close )":
            stack[-2:] = [step.get(("nest", *stack[-2:]))]
    return stack[0] if len(stack) == 1 else None


def closed(word):
    return word + ["close )"] * (word.count("open (") - word.count("close )"))


def draw_word(rng, rules, labels):
    """Mostly follows the rules, so that many words are members."""
    word = []
    for _ in range(rng.randrange(9)):
        tried = (rng.choice(labels) for _ in range(6))
        live = (x for x in tried if run_automaton(rules, closed([*word, x])) is not None)
        word.append(next(live, rng.choice(labels)))
    return closed(word)


@pytest.mark.parametrize("nests", [False, True])
def test_lark_agrees_with_random_automata(export, nests):
    rng, members, strings = random.Random(nests), 0, 0
    for _ in range(40):
        labels, size = rng.sample(list(LETTERS), rng.randint(2, 4)), rng.randint(1, 5)
        rules = draw_rules(rng, labels, size, nests)
        accepting = rng.sample(range(size), rng.randint(1, (size + 1) // 2))
        text = export(rules, accepting)
        assert max(map(len, text.splitlines())) < 300, text
        accepts = reader(text)
        labels += ["open (", "close )"] * nests
        for word in sorted({tuple(draw_word(rng, rules, labels)) for _ in range(60)}):
            string = "".join(LETTERS.get(label, label[-1]) for label in word)
            truth = run_automaton(rules, word) in accepting
            assert accepts(string) == truth, (string, text)
            members, strings = members + truth, strings + 1
    assert 200 < members < strings - 200


def test_an_automaton_without_a_short_expression_gets_a_rule_for_each_state(export):
    rules = [((2 * rest + bit) % 31, str(bit), rest) for rest in range(31) for bit in (0, 1)]
    text = export(rules, [0])
    accepts = reader(text)
    assert len(text) < 3000
    assert [n for n in range(400) if accepts(f"{n:b}")] == list(range(0, 400, 31))


@pytest.mark.parametrize(
    ("rules", "accepting", "members"),
    [
        ([], [0], [0]),
        ([(1, "a", 1)], [1], []),
        ([(i + 1, "[ab]", i) for i in range(6)], [3, 4, 5, 6], [3, 4, 5, 6]),
        ([(min(i + 1, 4), "[ab]", i) for i in range(5)], [4], [4, 5, 6, 7]),
        ([(min(i + 1, 2), "a", i) for i in range(3)], [0, 2], [0, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_counted_repeats(export, rules, accepting, members):
    accepts = reader(export(rules, accepting))
    assert [n for n in range(8) if accepts("a" * n)] == members


def test_a_word_in_any_case_is_one_terminal_and_only_ascii(export):
    text = export([(1, "[Aa]", 0), (2, "[Ss]", 1), (3, "[Kk]", 2)], [3])
    assert text == "start: ASK\n\nASK: /[Aa][Ss][Kk]/\n"
    assert reader(text)("aSk") and not reader(text)("as\N{KELVIN SIGN}")


def test_a_grammar_of_words_is_exported_too(inquest):
    Path("words").write_text("start S\nS[] -> nil\nS[] -> close(T[])\nT[] -> open(S[])\n")
    inquest("grammar", "convert", "words", "--format", "ebnf", "-o", "words.lark")
    assert Path("words.lark").read_text() == 'start: "openclose"*\n'
    Path("trees").write_text("start S\nS[] -> f(a, a)\n")
    assert (
        "no letter" in inquest("grammar", "convert", "trees", "--format", "ebnf", status=2).stderr
    )
