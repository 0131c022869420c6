"""Each learner from Python, against NetworkX and brute force."""

import doctest
import itertools
import pickle
import random
import re
import runpy
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import inquest
import networkx
import numpy
import pytest

pytestmark = pytest.mark.usefixtures("program")


def pairs(edges):
    return {frozenset(edge) for edge in edges}


def test_the_documented_examples_run(root, capsys):
    assert doctest.testmod(inquest) == (0, 2)
    results = doctest.testfile(str(root / "docs/python.md"), module_relative=False)
    assert results.attempted and not results.failed
    runpy.run_path(root / "examples/python/plugins.py")
    assert "plugin-17 + plugin-256" in capsys.readouterr().out


def test_conflicts_hold_the_callers_objects():
    hidden = [{3}, {5, 9}, {10, 11, 12}]
    found = inquest.conflicts(range(40), lambda items: any(c <= set(items) for c in hidden), size=3)
    assert found.conflicts == [(3,), (5, 9), (10, 11, 12)]
    assert all(conflict & set(found.drop) for conflict in hidden)
    assert found.to_networkx().has_edge(5, 9)
    assert pickle.loads(pickle.dumps(found)) == found


def test_failure_by_size_is_told_from_conflicts():
    def fails(items):
        return len(items) + 25 * (17 in items) > 40 or {3, 5} <= set(items)

    found = inquest.conflicts(range(50), fails)
    assert (found.conflicts, found.size_limit, found.heaviest) == ([(3, 5)], 15, (17,))


def test_pinned_and_needed_items():
    def fails(items):
        assert "core" in items and ("b" not in items or "a" in items) and len(items) <= 5
        return {"b", "e"} <= set(items)

    options = {"always": ["core"], "needs": {"b": ["a"]}, "max_items": 5}
    assert inquest.conflicts(["core", *"abcdefg"], fails, **options).conflicts == [("b", "e")]


@pytest.mark.parametrize("exact", [True, False])
def test_a_tree_has_the_true_path_lengths(exact):
    truth = networkx.balanced_tree(2, 5)
    leaves = [node for node in truth if truth.degree(node) == 1]
    hops = dict(networkx.all_pairs_shortest_path_length(truth))
    half = inquest.tree(leaves[::2], lambda a, b: hops[a][b], exact=exact)
    found = inquest.tree(leaves, lambda a, b: hops[a][b], exact=exact, add_to=half, midpoint=True)
    graph = found.to_networkx().to_undirected()
    for a, b in itertools.combinations(leaves, 2):
        length = networkx.shortest_path_length(graph, a, b, weight="weight")
        assert length == pytest.approx(hops[a][b], rel=1e-3)


def box_for(truth, ask):
    if ask == "distance":
        hops = dict(networkx.all_pairs_shortest_path_length(truth))
        return lambda a, b: hops[a].get(b)
    return lambda vertices: truth.subgraph(vertices).number_of_edges()


@pytest.mark.parametrize("ask", ["any", "count", "distance"])
def test_graphs(ask):
    truth = networkx.gnm_random_graph(40, 30, seed=1)
    box = box_for(truth, ask)
    found = inquest.graph(truth, box, ask=ask)
    assert pairs(found.to_networkx().edges) == pairs(truth.edges) and len(found.vertices) == 40
    components = inquest.partition(truth, box, ask=ask).components
    assert pairs(components) == pairs(networkx.connected_components(truth))

    assert inquest.verify(found, box, ask=ask) and inquest.verify(truth, box, ask=ask)
    old = truth.copy()
    old.remove_edge(*found.edges[0])
    check = inquest.verify(old, box, ask=ask)
    assert not check and set(check.witness) == set(found.edges[0])
    assert inquest.graph(truth, box, ask=ask, known=old).edges == found.edges


def test_a_circuit():
    def inject(fixed):
        a, b = fixed.get("a", 0), fixed.get("b", 2)
        both = fixed.get("both", int(a and b == 2))
        return fixed.get("out", both ^ a)

    wires = ["out", "a", "b", "both"]
    found = inquest.circuit(wires, inject, observe="out", values={"b": 3}, fan_in=2)
    assert found.verdict == "certified" and "digraph" in found.write("dot")
    edges = {("a", "both"), ("b", "both"), ("a", "out"), ("both", "out")}
    assert set(found.to_networkx().edges) == edges


def test_a_circuit_without_a_promise_comes_with_bounds():
    def inject(fixed):
        return fixed.get("out", int(fixed.get(0, 0) or fixed.get(1, 0)))

    found = inquest.circuit(["out", *range(14)], inject, observe="out")
    assert (found.verdict, found.least_missing, found.least_fixed) == ("consistent", 3, 3)


def test_a_circuit_whose_output_cannot_be_fixed():
    controls = []

    def inject(fixed):
        if "out" in fixed:
            controls.append(fixed)
            raise KeyError("out")
        return int(all(fixed.get(wire, 0) == wire % 2 for wire in range(10)))

    found = inquest.circuit(["out", *range(10)], inject, observe="out")
    assert controls and len(found.wires["out"].inputs) == 10


def test_a_dead_circuit_is_reported_at_once(capsys):
    with pytest.raises(inquest.BudgetSpent):
        inquest.circuit(range(100), lambda _: 0, observe=0, budget=30)
    assert "seems to be dead" in capsys.readouterr().err


def test_a_grammar_with_and_without_a_teacher():
    def accepts(term):
        return term.count("a(") % 3 == 0

    found = inquest.grammar(accepts, alphabet=["nil/0", "a/1", "b/1"])
    assert (found.verdict, found.states) == ("tested", 3)
    assert found.accepts("a(b(a(a(nil))))") and not found.accepts("a(nil)")

    def teacher(text):
        guess = inquest.Grammar(text=text, states=0, rules=0, verdict="", cost=found.cost)
        words = (word for size in range(6) for word in itertools.product("ab", repeat=size))
        terms = (
            "".join(f"{letter}(" for letter in word) + "nil" + ")" * len(word) for word in words
        )
        return next((term for term in terms if guess.accepts(term) != accepts(term)), None)

    taught = inquest.grammar(accepts, alphabet=["nil/0", "a/1", "b/1"], teacher=teacher)
    assert (taught.verdict, taught.text) == ("exact", found.text)


def test_xml_examples_give_xml_questions():
    def accepts(text):
        return re.fullmatch(r"<list>(<item/>)+</list>", re.sub(r"<\?.*?\?>|\s", "", text))

    found = inquest.grammar(accepts, examples=["<list><item/></list>"])
    assert found.accepts("<list><item/><item/><item/></list>") and not found.accepts("<list/>")


def test_with_elements_only_each_element_keeps_its_attributes():
    def accepts(text):
        root = ElementTree.fromstring(text)
        return all(element.attrib["n"] == "1" for element in root.iter()) and len(root) < 2

    found = inquest.grammar(accepts, examples=['<a n="1"><a n="1"/></a>'], elements_only=True)
    assert found.syntax == "graphs" and found.accepts("@(a, a)") and found.accepts("<a/>")
    assert not found.accepts("<a><a/><a/></a>")


def test_a_result_draws_itself_with_names_as_text():
    found = inquest.conflicts(['"><script>', "b"], lambda items: len(items) == 2)
    assert found._repr_html_().count("<") == 2 and '"><script>' not in found.to_html()


def test_a_tree_from_an_alignment_is_the_commands(program):
    rng, sequences = random.Random(1), ["ACGT" * 100]
    for _ in range(30):
        parent = rng.choice(sequences)
        sequences.append("".join(rng.choice("ACGT") if rng.random() < 0.05 else c for c in parent))
    Path("a.fa").write_text("".join(f">s{i}\n{text}\n" for i, text in enumerate(sequences)))
    found = inquest.tree_from_alignment("a.fa", model="k2p", outgroup="s10", seed=1)
    options = ["--model", "k2p", "--outgroup", "s10", "--seed", "1"]
    assert found.newick == subprocess.check_output([program, "tree", "a.fa", *options], text=True)
    assert found.cost.questions > 0 == found.strays


def test_files_in_another_encoding(program):
    Path("a.fa").write_text(">é\nAAAC\n>b\nAACC\n>c\nACCC\n>d\nAAAA\n", encoding="utf-16")
    Path("old").write_text("(é,b,c);", encoding="utf-16")
    with pytest.raises(inquest.BadInput, match=r"not UTF-8.*\(encoding=\)$"):
        inquest.tree_from_alignment("a.fa")
    assert "é" in inquest.tree_from_alignment("a.fa", add_to=Path("old"), encoding="utf-16").newick


def test_degrees():
    truth = networkx.gnm_random_graph(20, 40, seed=1)
    assert inquest.degrees(truth, box_for(truth, "count")).degrees == dict(truth.degree)


def test_known_graphs_of_each_shape():
    truth = networkx.MultiGraph([(1, 2), (2, 1), (2, 3)])
    count = box_for(truth, "count")
    assert inquest.verify(truth, count, ask="count")
    assert inquest.verify([(1, 2, {"weight": 2}), (2, 3, {})], count, ask="count")
    assert not inquest.verify([(1, 2, 2)], count, ask="count", vertices=[3])
    assert inquest.graph(truth, count, ask="count", known=[]).weights == [2, 1]


def test_numpy_values_serve_as_items_answers_and_options():
    found = inquest.conflicts(numpy.arange(50), lambda items: numpy.isin([3, 7], items).all())
    assert found.conflicts == [(3, 7)]
    copy = inquest.circuit(
        "ab", lambda fixed: fixed.get("b", fixed.get("a", 0)), observe="b", values=numpy.int64(3)
    )
    assert copy.wires["b"].inputs == ("a",) and copy.wires["b"].values == 3


def test_guesswork_in_a_tree_is_named_and_warns():
    with pytest.warns(UserWarning, match="placed only by guess"):
        found = inquest.tree(range(9), lambda a, b: None if 4 in (a, b) else abs(a - b))
    assert found.guessed == [4]


def test_adding_to_a_tree_in_a_file(tmp_path):
    (tmp_path / "old.nwk").write_text("(0:1,1:1,2:1);")
    found = inquest.tree(range(4), lambda a, b: 2 * (a != b), add_to=tmp_path / "old.nwk")
    assert sorted(found.leaves.values()) == [0, 1, 2, 3]


def test_a_tree_is_binary_unless_collapsed():
    assert len(inquest.tree(range(6), lambda a, b: 2 * (a != b)).parent) == 10
    assert len(inquest.tree(range(6), lambda a, b: 2 * (a != b), collapse=True).parent) == 7
