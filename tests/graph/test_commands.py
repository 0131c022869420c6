"""The commands graph, partition and verify, with NetworkX as the outside reader and writer."""

import csv
import json
import sys
from pathlib import Path

import networkx as nx
import pytest
import scipy.io

ASKS = ["any", "count", "distance"]


def edges_of(graph):
    return {frozenset(map(str, edge)) for edge in graph.edges}


def rows_of(text):
    return {frozenset(line.split("\t")) for line in text.splitlines()}


def save(graph, path="hidden.graphml"):
    nx.write_graphml(graph, path)
    return path


def worker(expression):
    """A black box that answers with a Python expression about the list `items`."""
    script = (
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    question = json.loads(line)\n"
        "    items = question['items']\n"
        f"    print(json.dumps({{'id': question['id'], 'answer': {expression}}}), flush=True)\n"
    )
    return ["--worker", "--", sys.executable, "-c", script]


@pytest.fixture
def hidden(program):
    graph = nx.gnm_random_graph(40, 45, seed=4)
    assert list(nx.isolates(graph))
    save(graph)
    return graph


@pytest.fixture
def items(program):
    Path("items").write_text("a\nb\nc\nd\n")
    return "items"


@pytest.mark.parametrize("ask", ASKS)
def test_learns_edges_and_isolated_vertices(inquest, hidden, ask):
    done = inquest("graph", "--ask", ask, "--simulate", "hidden.graphml", "--report", "run.json")
    alone = {frozenset([str(vertex)]) for vertex in nx.isolates(hidden)}
    assert rows_of(done.stdout) == edges_of(hidden) | alone
    report = json.loads(Path("run.json").read_text())
    assert report["verdict"] == "exact"
    assert len(report["result"]["vertices"]) == 40
    assert {frozenset(edge[:2]) for edge in report["result"]["edges"]} == edges_of(hidden)


@pytest.mark.parametrize("ask", ASKS)
def test_learns_components(inquest, hidden, ask):
    done = inquest("partition", "--ask", ask, "--simulate", "hidden.graphml")
    components = {frozenset(map(str, part)) for part in nx.connected_components(hidden)}
    assert rows_of(done.stdout) == components


def test_learns_degrees(inquest, hidden):
    done = inquest("graph", "--ask", "count", "--degrees", "--simulate", "hidden.graphml")
    assert done.stdout == "".join(f"{vertex}\t{degree}\n" for vertex, degree in hidden.degree)
    assert "56 questions" in done.stderr


def read_tabs(path):
    graph = nx.read_weighted_edgelist(path, delimiter="\t", comments=None)
    graph.add_nodes_from(line.split("\t")[0] for line in Path(path).read_text().splitlines())
    return graph


def read_csv(path):
    graph = nx.Graph()
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            graph.add_node(row["source"])
            if row["target"]:
                graph.add_edge(row["source"], row["target"], weight=int(row["weight"]))
    return graph


def read_matrix(path):
    lines = Path(path).read_text().splitlines()
    names = [line.split(" ", 3)[3] for line in lines if line.startswith("% vertex")]
    matrix = scipy.io.mmread(path).toarray()
    return nx.relabel_nodes(nx.from_numpy_array(matrix), dict(enumerate(names)))


@pytest.mark.parametrize(
    ("path", "read"),
    [
        ("out.edges", read_tabs),
        ("out.csv", read_csv),
        ("out.graphml", nx.read_graphml),
        ("out.mtx", read_matrix),
    ],
)
def test_networkx_reads_what_is_written(inquest, path, read):
    graph = nx.Graph()
    graph.add_node("alone")
    graph.add_weighted_edges_from(
        [("#1", "New York", 3), ("New York", 'a,"b"', 1), ("<é>", "007", 20)]
    )
    inquest("graph", "--ask", "count", "--simulate", save(graph), "-o", path)
    back = read(path)
    assert set(back) == set(graph)
    assert nx.to_dict_of_dicts(back) == nx.to_dict_of_dicts(graph)
    inquest("verify", path, "--ask", "count", "--simulate", "hidden.graphml")


def test_writes_dot(inquest):
    graph = nx.Graph([("a", 'b"')])
    graph.add_node("c")
    done = inquest("graph", "--ask", "count", "--simulate", save(graph), "--format", "dot")
    assert done.stdout == 'graph {\n  "a";\n  "b\\"";\n  "c";\n  "a" -- "b\\"";\n}\n'


def test_reads_what_networkx_writes(inquest):
    graph = nx.karate_club_graph()
    nx.write_edgelist(graph, "attributes.txt")
    nx.write_weighted_edgelist(graph, "weights.csv", delimiter=",")
    for path in ["attributes.txt", "weights.csv"]:
        inquest("verify", path, "--ask", "count", "--simulate", save(graph))


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize("change", ["added", "removed"])
def test_a_difference_comes_with_its_edge(inquest, hidden, ask, change):
    assert inquest(
        "verify", "hidden.graphml", "--ask", ask, "--simulate", "hidden.graphml"
    ).stdout.startswith("matches\n")
    edge = sorted(hidden.edges)[7]
    hidden.remove_edge(*edge)
    paths = ["hidden.graphml", save(hidden, "fewer.graphml")]
    old, new = paths if change == "removed" else reversed(paths)
    verdict, witness = inquest(
        "verify", old, "--ask", ask, "--simulate", new, status=1
    ).stdout.splitlines()
    assert verdict == "differs"
    assert witness.split("\t")[:3] == [change, *map(str, edge)]


@pytest.mark.parametrize("ask", ASKS)
def test_starts_from_an_old_map(inquest, hidden, ask):
    old = hidden.copy()
    nx.double_edge_swap(old, 1, seed=1)
    old.remove_nodes_from(list(nx.isolates(old)))
    done = inquest(
        "graph", "--ask", ask, "--known", save(old, "old.graphml"), "--simulate", "hidden.graphml"
    )
    assert {row for row in rows_of(done.stdout) if len(row) == 2} == edges_of(hidden)
    assert "2 added, 2 removed" in done.stderr


def test_a_command_counts(inquest, items):
    script = 'case " $* " in *" a "*"d "*) echo 5;; *) echo 0;; esac'
    done = inquest("graph", items, "--ask", "count", "--", "sh", "-c", script, "box", "{}")
    assert done.stdout == "a\td\t5\nb\nc\n"


def test_a_tree_learned_from_rounded_lengths_verifies(inquest):
    Path("items").write_text("".join(f"{i**3 / 700}\n" for i in range(30)))
    box = worker("float('%.6g' % (float(items[1]) - float(items[0])))")
    inquest("graph", "items", "--ask", "distance", "--tree", "-o", "line.csv", *box)
    inquest("verify", "line.csv", "--items", "items", "--ask", "distance", "--tree", *box)


def test_a_tree_keeps_its_lengths(inquest):
    Path("tree.edges").write_text("a\tb\t0.1\nb\tc\t0.2\nb\td\t1.7\nd\te\t3\n")
    done = inquest("graph", "--ask", "distance", "--tree", "--simulate", "tree.edges")
    assert done.stdout == Path("tree.edges").read_text()


@pytest.mark.parametrize(
    ("options", "expression", "words"),
    [
        (["count"], "-1", "count {a, b, c, d} was answered '-1', but a count cannot be negative"),
        (["count"], "5 - len(items)", "the counts fit no graph"),
        (["count", "--unweighted"], "7", "cannot hold so many edges"),
        (["count", "--degrees"], "len(items)", "the degrees add up to 4"),
        (["distance"], "1.5", "no number of hops"),
        (["distance"], "2 * (items[0] != items[1])", "form no path so short"),
        (
            ["distance", "--method", "pairs"],
            "3 if items == ['a', 'c'] else 1",
            "triangle inequality",
        ),
        (["distance", "--tree"], "int(items[0] != items[1])", "the graph has a cycle"),
        (["distance", "--tree"], "None", "no path joins {"),
        (["count", "--tree"], "len(items) * (len(items) - 1) // 2", "it has the cycle b, a, c"),
        (["any"], "len(items) > 2", "was answered 'no', but"),
        (["any"], "True", "all 'yes', even to 'any of a', which must get 'no'"),
        (["distance"], "1", "it seems to be dead, or to ignore its arguments"),
        (["distance"], "None", "all 'too far to measure', even to 'distance of a, a'"),
        (["any", "--tree"], "False", "no path joins 'a' and 'b'"),
    ],
)
def test_answers_that_fit_no_graph(inquest, items, options, expression, words):
    done = inquest("graph", items, "--ask", *options, *worker(expression), status=3)
    assert words in done.stderr
    assert done.stdout == ""


def test_a_removed_edge_must_leave_a_detour_of_its_length(inquest):
    nx.write_edgelist(nx.cycle_graph(30), "old.edges", data=False)
    box = worker("(lambda gap: 5 if gap == 29 else gap)(abs(int(items[0]) - int(items[1])))")
    done = inquest("graph", "--known", "old.edges", "--ask", "distance", *box, status=3)
    assert "was answered '5'" in done.stderr


def test_direct_links_do_not_pass_for_paths(inquest):
    """Only v0, v1 and v2 are joined, and v1 and v2 only by way of v0."""
    Path("items").write_text("".join(f"v{i}\n" for i in range(30)))
    box = worker("1 if items in (['v0', 'v1'], ['v0', 'v2']) else None")
    options = ["--ask", "distance", "--method", "representatives"]
    done = inquest("partition", "items", *options, *box, status=3)
    assert "{v1, v2} was answered 'no path'" in done.stderr


def test_a_weighted_map_of_an_unweighted_black_box(inquest):
    Path("lengths").write_text("a b 2.5\nb c 3\n")
    Path("hops").write_text("a b\nb c\n")
    arguments = ["verify", "lengths", "--ask", "distance", "--tree", "--simulate", "hops"]
    assert "add --unweighted" in inquest(*arguments, status=1).stderr
    inquest(*arguments, "--unweighted")


def test_a_verdict_says_when_weights_were_not_compared(inquest):
    Path("map").write_text("a b 2.5\n")
    Path("hidden").write_text("a b\n")
    done = inquest("verify", "map", "--ask", "count", "--simulate", "hidden")
    assert done.stdout.endswith("; the map's weights and loops were not checked\n")


def test_a_sheet_asks_for_edges(inquest, items):
    inquest("graph", items, "--ask", "any", "--sheet", "sheet.csv", status=4)
    assert "has edge" in Path("sheet.csv").read_text().splitlines()[0]


@pytest.mark.parametrize("command", ["graph", "partition"])
@pytest.mark.parametrize("ask", ASKS)
def test_a_spent_budget_prints_only_what_is_true(inquest, hidden, command, ask):
    arguments = [command, "--ask", ask, "--simulate", "hidden.graphml"]
    inquest(*arguments, "--report", "run.json")
    budget = json.loads(Path("run.json").read_text())["questions"] - 16
    rows = rows_of(inquest(*arguments, "--budget", budget, status=4).stdout)
    joined = [list(map(int, row)) for row in rows if len(row) > 1]
    assert joined
    assert all(nx.is_connected(hidden.subgraph(row)) or command == "partition" for row in joined)
    assert all(nx.has_path(hidden, row[0], vertex) for row in joined for vertex in row)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["graph", "items", "--", "true"], "--ask"),
        (["graph", "--ask", "count", "--", "true"], "ITEMS"),
        (
            ["graph", "items", "--ask", "count", "--method", "landmarks", "--", "true"],
            "weighing, search",
        ),
        (["graph", "items", "--ask", "any", "--degrees", "--", "true"], "needs --ask count"),
        (
            ["graph", "items", "--ask", "any", "--simulate", "hidden.graphml"],
            "none of its vertices",
        ),
        (["verify", "hidden.graphml", "--ask", "distance", "--tree", "--", "true"], "is no tree"),
    ],
)
def test_bad_usage(inquest, items, hidden, arguments, words):
    assert words in inquest(*arguments, status=2).stderr


@pytest.mark.parametrize(
    ("name", "edges"),
    [
        ("karate.graphml", 78),
        ("1138_bus.mtx", 1458),
        ("yeast.edges", 2203),
        ("lanl_routes.edgelist", 1363),
    ],
)
def test_real_graphs(inquest, data, name, edges):
    path = data / "graphs" / name
    done = inquest("graph", "--ask", "count", "--unweighted", "--simulate", path, "-o", "map.csv")
    assert f"{edges:,} edges" in done.stderr
    inquest("verify", "map.csv", "--ask", "any", "--simulate", path)
