"""The command against brute force: Theorem 7, Theorem 13, and what the latter needs changed."""

import functools
import itertools
import random
import subprocess
from pathlib import Path

import literal
import pytest

SIZE = 6  # of the graphs that are compared, as literal.py counts it
RANKS = {"A": 0, "B": 0, "C": 1, "D": 1, "E": 2}


def write(name, starts, rules):
    Path(name).write_text(literal.grammar_text(starts, rules))
    return name


def run(program, *arguments, input=""):
    """For when the exit status is part of the answer."""
    return subprocess.run(
        [program, "grammar", *arguments], input=input, capture_output=True, encoding="utf-8"
    )


def verdicts(program, grammar, graphs):
    lines = run(program, "parse", grammar, "-", input="\n".join(graphs)).stdout.splitlines()
    return dict(zip(graphs, (line.split("\t", 1)[1] for line in lines), strict=True))


def accepted(program, grammar, graphs):
    return {
        graph
        for graph, verdict in verdicts(program, grammar, graphs).items()
        if verdict == "accepted"
    }


def facts(inquest, grammar):
    return dict(
        line.split("\t") for line in inquest("grammar", "info", grammar).stdout.splitlines()
    )


def universal_rules(most, labels):
    """Every rule of the normal form, with one nonterminal for each rank."""
    rules = [literal.bundle_rule(f"R{rank}", f"R{rank}", f"R{rank}", rank) for rank in range(most)]
    for rank, node in literal.normal_bodies(most, labels):
        rules.append((f"R{rank}", (rank, literal.with_nonterminals(node, "R{}".format))))
    return [f"R{rank}" for rank in range(most)], rules


@functools.cache
def small_members():
    return literal.language(*universal_rules(SIZE, "a"), SIZE)


def random_grammar(seed):
    """With reentrancy, clones, starts of any rank, and right-hand sides of height up to 3."""
    chance = random.Random(seed)

    def nonterminal(rank):
        return chance.choice([name for name in RANKS if RANKS[name] == rank])

    def body(rank, most):
        fitting = [
            node
            for its_rank, node in literal.normal_bodies(most, "a")
            if its_rank == rank
            and all(len(t) <= 2 for label, t in literal.edges_of(node) if label == "N")
        ]
        return literal.with_nonterminals(chance.choice(fitting), nonterminal)

    rules = [
        (name, (rank, body(rank, rank + extra)))
        for name, rank in RANKS.items()
        for extra in (1, 2, 2, 3)
    ]
    for head, (rank, node) in chance.sample(rules, 4):
        parts = (body(len(t), len(t) + 2) for label, t in literal.edges_of(node) if label.isupper())
        rules.append((head, (rank, literal.replace(node, parts, itertools.count(20)))))
    rules += [
        literal.bundle_rule(name, name, name, RANKS[name])
        for name in chance.sample(sorted(RANKS), 2)
    ]
    return chance.sample(sorted(RANKS), 2), rules


def test_the_graphs_with_a_term_are_those_that_some_grammar_derives(program):
    starts, rules = universal_rules(7, "a")
    derived, graphs = literal.language(starts, rules, 7), literal.all_graphs(7, "a")
    found = verdicts(program, write("all", starts, rules), list(graphs))
    assert {graph for graph in graphs if "no grammar generates" not in found[graph]} == set(derived)
    assert {graph for graph in graphs if found[graph] == "accepted"} == set(derived)
    assert 5_000 < len(derived) < len(graphs) / 2


def test_distinct_graphs_have_distinct_terms_however_they_are_written(inquest):
    graphs = small_members()
    backwards = [
        literal.marks(rank)
        + literal.spell(node, range(999), lambda edges: sorted(edges, reverse=True))
        for rank, node in graphs.values()
    ]
    terms = inquest("grammar", "convert", "-", input="\n".join(graphs)).stdout
    assert len(set(terms.splitlines())) == len(graphs)
    assert inquest("grammar", "convert", "-", input="\n".join(backwards)).stdout == terms
    assert inquest("grammar", "convert", "-", input=terms).stdout == terms


@pytest.mark.parametrize("seed", range(25))
def test_a_grammar_and_its_forms_accept_what_it_derives(inquest, program, seed):
    starts, rules = random_grammar(seed)
    write("written", starts, rules)
    inquest("grammar", "normalize", "written", "-o", "normal")
    inquest("grammar", "minimize", "written", "-o", "minimal")
    members = set(literal.language(starts, rules, SIZE))
    for form in "written", "normal", "minimal":
        assert accepted(program, form, list(small_members())) == members
    assert (
        facts(inquest, "normal")["normal form"] == facts(inquest, "minimal")["unambiguous"] == "yes"
    )

    random.Random(seed).shuffle(rules)
    for form in write("shuffled", starts[::-1], rules), "normal", "minimal":
        assert inquest("grammar", "minimize", form).stdout == Path("minimal").read_text()
        assert inquest("grammar", "diff", "written", form).stdout == "equal\n"

    derived = literal.derive(rules, SIZE).values()
    if sum(map(len, derived)) > len(set().union(*derived)):
        assert facts(inquest, "written")["unambiguous"] == "no"


def test_a_difference_is_real_and_no_small_graph_beats_it(program):
    found = 0
    for seed in range(40):
        starts, rules = random_grammar(seed)
        fewer = random.Random(seed).sample(rules, len(rules) - 2)
        whole, part = (literal.language(starts, each, SIZE) for each in (rules, fewer))
        sizes = [
            len(list(literal.edges_of(node)))
            for text, (_, node) in whole.items()
            if text not in part
        ]
        done = run(program, "diff", write("fewer", starts, fewer), write("whole", starts, rules))
        if done.returncode == 0:
            assert not sizes
            continue
        found += 1
        witness = [done.stdout.strip()]
        assert "only whole accepts" in done.stderr
        assert accepted(program, "whole", witness) and not accepted(program, "fewer", witness)
        assert all(done.stdout.count("a") <= size for size in sizes)
    assert found > 15


# ---- Theorem 13, on bundles of edges without targets ----


def bundles(labels, most):
    multisets = (
        itertools.combinations_with_replacement(labels, size) for size in range(1, most + 1)
    )
    return ["[] " + " & ".join(each) for each in itertools.chain(*multisets)]


def flat_rules(*rules):
    """From "Aa" for A -> a, and "ABC" for A -> B & C."""
    return [
        literal.bundle_rule(*rule, 0) if len(rule) == 3 else (rule[0], (0, ((rule[1], ()),)))
        for rule in rules
    ]


def strict_nonterminals(labels):
    """All that one nonterminal of a strict OPDG can derive among such bundles, up to four edges."""
    choices = [f"A{label}" for label in labels] + ["AAA"]
    subsets = (
        each for size in range(len(choices) + 1) for each in itertools.combinations(choices, size)
    )
    return {frozenset(literal.language("A", flat_rules(*each), 4)) for each in subsets}


def test_exactly_two_parallel_edges_have_finite_index_and_no_strict_grammar(inquest, program):
    write("two", "S", flat_rules("Aa", "SAA"))
    assert accepted(program, "two", bundles("a", 6)) == {"[] a & a"}
    assert not any(each and each <= {"[] a & a"} for each in strict_nonterminals("a"))

    # The paper's contexts put no hole beside an edge, so they would find `a` dead.
    assert (
        inquest("grammar", "minimize", "two").stdout == "start N2\nN1[] -> a\nN2[] -> N1[] & N1[]\n"
    )


def test_overlapping_clones_have_no_unambiguous_strict_grammar(inquest):
    rules = flat_rules("Aa", "Ab", "AAA", "Bb", "Bc", "BBB")
    members = set(literal.language("AB", rules, 4))
    usable = [each for each in strict_nonterminals("abc") if each <= members]
    families = (
        each for size in range(len(usable) + 1) for each in itertools.combinations(usable, size)
    )
    covers = [family for family in families if set().union(*family) == members]
    assert covers and all(sum(map(len, family)) > len(members) for family in covers)

    inquest("grammar", "minimize", write("overlap", "AB", rules), "-o", "minimal")
    assert facts(inquest, "overlap")["strict OPDG"] == "yes"
    assert [facts(inquest, "minimal")[key] for key in ("nonterminals", "strict OPDG")] == [
        "3",
        "no",
    ]


def test_unrestricted_bundle_rules_could_count_and_are_refused(inquest):
    rules = flat_rules("Aa", "Bb", "SAB", "TSA", "STB")
    balanced = {each for each in bundles("ab", 8) if each.count("a") == each.count("b")}
    assert set(literal.language("S", rules, 8)) == balanced
    assert (
        "not associative" in inquest("grammar", "info", write("count", "S", rules), status=2).stderr
    )


def is_associative(table):
    def step(lefts, rights):
        pairs = [{left, right} for left in lefts for right in rights]
        return {head for head, b, c in table if {b, c} in pairs}

    return all(
        step(step(a, b), c) == step(a, step(b, c)) for a, b, c in itertools.product("ABC", repeat=3)
    )


def test_associative_tables_pass_and_minimise_to_their_nerode_classes(inquest, program):
    chance = random.Random(13)
    possible = [
        head + left + right
        for head in "ABC"
        for left, right in itertools.combinations_with_replacement("ABC", 2)
    ]
    tables = [chance.sample(possible, chance.randint(2, 12)) for _ in range(4000)]
    for table in [each for each in tables if not is_associative(each)][:40]:
        assert (
            "not associative" in run(program, "info", write("bad", "A", flat_rules(*table))).stderr
        )

    good = [each for each in tables if is_associative(each)][:40]
    assert len(good) == 40
    for table in good:
        rules = flat_rules(chance.choice("ABC") + "a", chance.choice("ABC") + "b", *table)
        members = set(literal.language("A", rules, 7))
        assert accepted(program, write("good", "A", rules), bundles("ab", 7)) == members

        counts = {(each.count("a"), each.count("b")) for each in members}
        contexts = [(a, b) for a in range(4) for b in range(4 - a)]
        rows = {
            tuple((each.count("a") + a, each.count("b") + b) in counts for a, b in contexts)
            for each in bundles("ab", 4)
        }
        inquest("grammar", "minimize", "good", "-o", "minimal")
        assert int(facts(inquest, "minimal")["nonterminals"]) == sum(map(any, rows))
