"""What `tree` makes of its answers: whether they are distances, and how well the tree fits them."""

import itertools
import json
import random
import re
import statistics
import sys
from pathlib import Path

import pytest

ANI = [[], [99.8], [99, 99], [80.1, 80.2, 80.0], [80.3, 80.1, 80.2, 96]]
METHODS = ["noisy", "exact"]


def write_triangle(rows):
    lines = ["\t".join(map(str, [f"t{i}", *row])) for i, row in enumerate(rows)]
    Path("matrix").write_text("\n".join([str(len(rows)), *lines]) + "\n")
    return "matrix"


def triangle(size, entry):
    return write_triangle([[entry(a, b) for b in range(a)] for a in range(size)])


def write_items(size):
    Path("items").write_text("".join(f"{item}\n" for item in range(size)))
    return "items"


def worker(expression):
    """A black box that gives the value of an expression in the items a and b."""
    code = (
        "import json, sys\n"
        "for n, line in enumerate(sys.stdin):\n"
        "    question = json.loads(line)\n"
        "    a, b = map(int, question['items'])\n"
        "    d = (a ^ b).bit_length()\n"
        f"    print(json.dumps({{'id': question['id'], 'answer': {expression}}}), flush=True)\n"
    )
    return ["--worker", "--", sys.executable, "-c", code]


def report_of(inquest, *arguments):
    done = inquest("tree", "--report", "report.json", *arguments)
    return done.stderr, json.loads(Path("report.json").read_text())


def paths(tree):
    """The length of the path between each two leaves, by their numbers."""
    leaves = {int(name[1:]): node for node, name in enumerate(tree["name"]) if name}
    found = {}
    for (a, x), (b, y) in itertools.permutations(leaves.items(), 2):
        found[a, b] = 0
        while x != y:
            x, y = max(x, y), min(x, y)
            found[a, b], x = found[a, b] + tree["length"][x], tree["parent"][x]
    return found


# ---- Similarities ----


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("greatest", [100, 1])
@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_few_identities_without_a_diagonal_are_refused(inquest, method, greatest, size):
    write_triangle([[entry * greatest / 100 for entry in row] for row in ANI[:size]])
    words = inquest("tree", "matrix", "--method", method, status=2).stderr
    assert f"give {greatest} as" in words and "--similarity" in words and "--distances" in words
    inquest("tree", "matrix", "--similarity", greatest)
    inquest("tree", "matrix", "--distances")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("size", "species"), [(24, 4), (200, 2)])
@pytest.mark.parametrize("too_far", ["NA", 0])
def test_identities_with_nothing_between_species_are_refused(
    inquest, method, size, species, too_far
):
    def identity(a, b):
        return (98.8 if a // 2 == b // 2 else 92.5) if a // species == b // species else too_far

    done = inquest("tree", triangle(size, identity), "--method", method, status=2)
    assert "--similarity" in done.stderr


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("answer", ["100 - d", "1 - d / 50", "100 - d if d else None"])
def test_similarities_from_a_black_box_are_refused(inquest, method, answer):
    done = inquest("tree", write_items(16), "--method", method, *worker(answer), status=2)
    assert "--similarity" in done.stderr


def test_distances_in_the_range_of_identities_pass_if_they_behave_as_distances(inquest):
    inquest("tree", triangle(12, lambda a, b: 0.5 + (a ^ b).bit_length() / 10))
    inquest("tree", write_triangle([[], [5], [80, 81], [90, 91, 70]]))


def test_a_wrong_greatest_similarity_is_named(inquest):
    write_triangle([[entry / 100 for entry in row] for row in ANI])
    assert "give 1 as" in inquest("tree", "matrix", "--similarity", 100, status=2).stderr
    for answer in "1 - d / 50", "d":
        done = inquest("tree", write_items(8), "--similarity", 100, *worker(answer), status=2)
        assert "far below 100" in done.stderr
    assert "only one" in inquest("tree", "matrix", "--similarity=1", "--distances", status=2).stderr


def test_python_can_say_that_they_are_distances(library):
    def measure(a, b):
        return None if a == b else 70 + a + b

    with pytest.raises(library.BadInput, match="similarity="):
        library.tree(range(4), measure, journal=False)
    assert library.tree(range(4), measure, distances=True, journal=False).fit.correlation == 1


# ---- A black box that is dead, or ignores its arguments ----


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [2, 8, 3000])
def test_a_command_that_prints_nothing_is_soon_refused(inquest, method, size):
    command = ["--report", "report.json", "--", "sh", "-c", "echo out of licences >&2"]
    done = inquest("tree", write_items(size), "--method", method, *command, status=3)
    assert "dead" in done.stderr and "out of licences" in done.stderr and not done.stdout
    assert json.loads(Path("report.json").read_text())["questions"] < 500


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("answer", "words"),
    [("0.3", "ignore"), ("0", "ignore"), ("None if d else 0", "no distance")],
)
def test_answers_that_say_nothing_of_the_items_are_refused(inquest, method, answer, words):
    done = inquest("tree", write_items(40), "--method", method, *worker(answer), status=3)
    assert words in done.stderr


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("answer", ["a", "b", "1 + b % 5"])
def test_a_black_box_that_answers_by_one_argument_gives_no_tree(inquest, answer, seed):
    done = inquest("tree", write_items(40), "--seed", seed, *worker(answer), status=3)
    assert "to ignore" in done.stderr


def test_a_counter_is_not_taken_for_a_similarity(inquest):
    assert "keep state" in inquest("tree", write_items(9), *worker("n + 1"), status=3).stderr


@pytest.mark.parametrize("method", METHODS)
def test_identical_items_need_the_promise_only_from_a_black_box(inquest, method):
    inquest("tree", write_items(9), "--method", method, "--reliable", *worker("0"))
    inquest("tree", triangle(9, lambda a, b: 0), "--method", method, "--journal", "answers.db")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("answer", ["d + 0.01", "d or None"])
def test_an_item_need_not_be_at_0_from_itself(inquest, method, answer):
    inquest("tree", write_items(60), "--method", method, *worker(answer))


def test_nor_if_nearly_all_are_identical(inquest):
    inquest("tree", write_items(120), *worker("0.01 + (d > 0) * (a // 118 + b // 118)"))


# ---- Too far to measure ----


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("far", [1, "NA"])
def test_groups_are_farther_apart_than_anything_measured(inquest, far, seed):
    rows = [[], [0.002], [0.01, 0.01], [far] * 3, [far] * 3 + [0.04], [far] * 3 + [0.05, 0.045]]
    tree = report_of(inquest, write_triangle(rows), "--seed", seed)[1]["result"]
    assert max(tree["length"]) >= 0.05
    assert all((length > 0.065) == (a // 3 != b // 3) for (a, b), length in paths(tree).items())


@pytest.mark.parametrize(
    ("near", "guessed", "groups"),
    [({}, 4, 0), ({(1, 0): 0.01}, 2, 0), ({(1, 0): 0.01, (3, 2): 0.02}, 0, 2)],
)
def test_a_few_unrelated_genomes_are_said_to_be_so(inquest, near, guessed, groups):
    report = report_of(inquest, triangle(4, lambda a, b: near.get((a, b), 1)))[1]
    assert (report["guessed"], report["unlinked_groups"]) == (guessed, groups)
    assert report["saturated"] == 6 - len(near)


def test_a_distance_of_1_may_be_one_change(inquest):
    assert not report_of(inquest, triangle(6, lambda a, b: (a + b) % 2))[1]["saturated"]


@pytest.mark.parametrize("seed", range(4))
def test_identical_items_lie_together_though_their_own_distance_is_missing(inquest, seed):
    rng = random.Random(seed)
    kinds = [*range(40), *range(20)]
    noise = {pair: rng.uniform(0.9, 1.1) for pair in itertools.product(range(40), repeat=2)}

    def entry(a, b):
        x, y = sorted([kinds[a], kinds[b]])
        return "NA" if x == y or rng.random() < 0.2 else (x ^ y).bit_length() * noise[x, y]

    found = paths(report_of(inquest, triangle(60, entry))[1]["result"])
    assert all(kinds[a] == kinds[b] for (a, b), length in found.items() if length == 0)
    assert sum(found[a, a + 40] == 0 for a in range(20)) >= 19


def test_the_tips_of_a_star_are_not_made_identical(inquest):
    rng = random.Random(1)
    star = triangle(
        30, lambda a, b: "NA" if rng.random() < 0.2 else 2 + 9 * (a > 26) + 9 * (b > 26)
    )
    assert min(paths(report_of(inquest, star)[1]["result"]).values()) > 0


# ---- The fit ----


@pytest.mark.parametrize(("size", "held_out"), [(16, False), (400, True)])
def test_the_fit_tells_a_tree_from_random_numbers(inquest, size, held_out):
    rng = random.Random(size)
    words, report = report_of(
        inquest, triangle(size, lambda a, b: (a ^ b).bit_length() * rng.uniform(0.95, 1.05))
    )
    fit = report["fit"]
    assert fit["correlation"] > 0.95 and 0.02 < fit["deviation"] < 0.05 and not fit["poor"]
    assert re.search(r"cophenetic correlation 0\.9\d\d ", words) and "badly" not in words
    assert fit["held_out"] == held_out == ("spare pairs" in words)

    words, report = report_of(inquest, triangle(size, lambda a, b: rng.random()))
    assert report["fit"]["correlation"] < 0.3 and report["fit"]["poor"]
    assert "fits badly" in words and "do not trust" in words


def test_the_correlation_is_that_of_all_pairs(inquest):
    rng = random.Random(1)
    pairs = itertools.combinations(range(300), 2)
    given = {(b, a): (a ^ b).bit_length() * rng.uniform(0.8, 1.2) for a, b in pairs}
    report = report_of(inquest, triangle(300, lambda a, b: given[a, b]))[1]
    found = paths(report["result"])
    whole = statistics.correlation(list(given.values()), [found[pair] for pair in given])
    assert report["fit"]["correlation"] == pytest.approx(whole, abs=0.06)


def test_three_items_cannot_show_a_fit(inquest):
    words, report = report_of(inquest, write_triangle([[], [0.1], [0.2, 0.25]]))
    assert report["fit"] is None and "too few" in words


def test_units_that_change_under_the_promise_show_in_the_fit(inquest):
    box = worker("d * (100 if n > 1500 else 1)")
    fit = report_of(inquest, write_items(200), "--reliable", *box)[1]["fit"]
    assert fit["correlation"] < 0.9 and fit["deviation"] > 0.15


def test_python_warns_of_a_poor_fit(library):
    def measure(a, b):
        return random.Random(f"{a} {b}").random() if a != b else 0

    with pytest.warns(UserWarning, match="do not trust"):
        tree = library.tree(range(40), measure, journal=False)
    assert tree.fit.poor and tree.fit.correlation < 0.4


# ---- A black box that changes ----


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("then", ["None", "0", "1", "1000 * d"])
def test_a_worker_that_changes_half_way_gives_no_tree(inquest, method, then):
    box = ["--method", method, *worker("d")]
    half = report_of(inquest, write_items(100), *box)[1]["questions"] // 2
    box = ["--method", method, *worker(f"d if n < {half} else {then}")]
    done = inquest("tree", "items", *box, status=3)
    assert "seems to" in done.stderr and not done.stdout
