"""Journals, budgets, executors, and black boxes that raise."""

import functools
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import inquest
import numpy
import pytest

pytestmark = pytest.mark.usefixtures("program")

ITEMS = range(200)
TRUTH = [(3, 77), (50, 150)]


def fails(items):
    return any(set(pair) <= set(items) for pair in TRUTH)


class Box:
    """Counts its answers, and has one accident."""

    def __init__(self, accident=None):
        self.accident, self.calls, self.answers, self.lock = accident, 0, 0, threading.Lock()

    def __call__(self, items):
        with self.lock:
            self.calls += 1
            if self.calls == 20 and self.accident:
                self.accident()
            self.answers += 1
        return fails(items)


def test_an_exception_comes_out_as_itself_with_no_answer_lost():
    error = ZeroDivisionError("mine")

    def throw():
        raise error

    for executor in (None, ThreadPoolExecutor(4)):
        box, options = Box(throw), {"journal": f"{bool(executor)}.db", "executor": executor}
        with pytest.raises(ZeroDivisionError) as raised:
            inquest.conflicts(ITEMS, box, **options)
        assert raised.value is error and raised.traceback[-1].name == "throw"
        kept = box.answers
        found = inquest.conflicts(ITEMS, box, **options)
        assert found.conflicts == TRUTH and found.cost.reused == kept >= 19


def test_ctrl_c_keeps_the_answers_unasked(capsys):
    box = Box(lambda: os.kill(os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt) as raised:
        inquest.conflicts(ITEMS, box)
    [journal] = Path("state/inquest").resolve().iterdir()
    assert str(journal) in str(getattr(raised.value, "__notes__", "")) + capsys.readouterr().err
    assert inquest.conflicts(ITEMS, box, journal=journal).cost.reused == 19


def test_a_finished_run_leaves_no_journal():
    inquest.conflicts(ITEMS, fails)
    assert not list(Path("state/inquest").iterdir())


def test_another_black_box_is_refused_unless_trusted():
    inquest.conflicts(ITEMS, lambda items: 1 in items, journal="j")
    with pytest.raises(inquest.BadInput, match="trust_journal="):
        inquest.conflicts(ITEMS, lambda items: 2 in items, journal="j")
    assert inquest.conflicts(ITEMS, Box(), journal="j", trust_journal=True).conflicts == [(1,)]


def test_a_spent_budget_raises_with_the_result_so_far():
    box = Box()
    with pytest.raises(inquest.BudgetSpent) as raised:
        inquest.conflicts(ITEMS, box, budget=30, journal=False)
    assert box.calls <= 30 and raised.value.result.verdict == "unfinished"
    assert set(raised.value.result.conflicts) <= set(TRUTH)


def test_an_executor_changes_nothing_but_time():
    alone = inquest.conflicts(ITEMS, fails, round=4, seed=3)
    with ProcessPoolExecutor(2) as executor:
        together = inquest.conflicts(ITEMS, fails, round=4, seed=3, executor=executor)
    assert together == alone and together.cost.questions == alone.cost.questions


def test_wrong_answers_are_outvoted_unless_promised_away():
    calls = itertools.count()
    found = inquest.conflicts(ITEMS, lambda items: fails(items) != (next(calls) % 50 == 20))
    cost = found.cost
    assert found.conflicts == TRUTH and 0 < cost.error_rate < 0.1
    assert f"({cost.answers_wrong} of {cost.answers_checked:,} checked)" in found.summary

    trusted = inquest.conflicts(ITEMS, fails, reliable=True)
    assert trusted.conflicts == TRUTH and trusted.cost.error_rate is None
    assert trusted.summary.replace("\n", "; ").startswith(trusted.shown)
    assert "on trust" in trusted.summary


def test_a_remedy_is_named_only_if_the_function_has_that_keyword():
    with pytest.raises(inquest.BadInput, match=r"\(outgroup=\)$"):
        inquest.tree("abc", max, outgroup=["z"])
    Path("a.fa").write_text("neither an alignment\nnor anything else\n")
    with pytest.raises(inquest.BadInput) as raised:
        inquest.tree_from_alignment("a.fa")
    assert "=)" not in str(raised.value) and "--" not in str(raised.value)


def test_cannot_tell_is_worked_around():
    def unsure(items):
        if sum(items) % 7 == 0 and len(items) > 2:
            raise inquest.CannotTell
        return fails(items)

    assert inquest.conflicts(ITEMS, unsure).conflicts == TRUTH


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: inquest.conflicts([1, "1"], fails), ValueError, "comes twice"),
        (lambda: inquest.conflicts([], fails), ValueError, "no items"),
        (lambda: inquest.conflicts("ab", fails, always="c"), ValueError, "not among the items"),
        (lambda: inquest.conflicts("ab", fails, buget=3), TypeError, "buget"),
        (lambda: inquest.conflicts("ab", lambda _: True), inquest.Contradiction, "fails"),
        (lambda: inquest.graph("ab", len, ask="all"), ValueError, "ask must be one of"),
        (lambda: inquest.graph("ab", lambda _: None, ask="count"), inquest.BoxBroke, "None"),
        (lambda: inquest.graph("ab", lambda _: 0.5, ask="count"), inquest.BoxBroke, "whole"),
        (lambda: inquest.conflicts("ab", lambda _: "no"), inquest.BoxBroke, "True or False"),
        (lambda: inquest.conflicts("ab", lambda _: object()), inquest.BoxBroke, "True or False"),
        (lambda: inquest.conflicts("ab", lambda _: numpy.nan), inquest.BoxBroke, "True or False"),
        (lambda: inquest.conflicts("ab", fails, budget=-1), ValueError, "at least 1"),
        (lambda: inquest.tree("ab", max, outgroup="ab"), ValueError, "every item"),
        (lambda: inquest.verify({"ab": ["c"]}, len, ask="any"), ValueError, "list of edges"),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def containing(wanted):
    return lambda items: set(wanted) <= set(items)


def has(wanted, items):
    return wanted in items


class Seeker:
    def __init__(self, wanted):
        self.wanted = wanted

    def fails(self, items):
        return self.wanted in items


def drafted(wanted):
    cell = {}
    exec(f"def fails(items): return any(item == {wanted} for item in items)", cell)
    return cell["fails"]


@pytest.mark.parametrize(
    "make",
    [
        lambda wanted: containing({wanted}),
        lambda wanted: containing(numpy.array([wanted])),
        lambda wanted: functools.partial(has, wanted),
        lambda wanted: Seeker(wanted).fails,
        lambda wanted: eval("lambda items: wanted in items", {"wanted": wanted}),
        drafted,
    ],
)
def test_callables_of_one_name_do_not_share_answers(make):
    first = inquest.conflicts(range(9), make(1), journal="j")
    assert inquest.conflicts(range(9), make(1), journal="j").cost.reused == first.cost.questions
    with pytest.raises(inquest.BadInput, match="another black box"):
        inquest.conflicts(range(9), make(2), journal="j")


def test_another_process_resumes_a_journal():
    script = """if True:
        import functools, inquest
        calls, bad = [], {frozenset("ab"), frozenset("cd"), frozenset("ef")}
        def fails(handle, items):
            calls.append(items)
            return any(pair <= set(items) for pair in bad) or items in ({"x", "y", "z"},)
        inquest.conflicts("abcdefgh", functools.partial(fails, object()), journal="j")
        print(len(calls))"""
    calls = [int(subprocess.check_output([sys.executable, "-c", script])) for _ in range(2)]
    assert calls[0] > 0 == calls[1]


def test_what_ends_after_ctrl_c_is_not_believed():
    class Interrupted(Executor):
        """Ctrl-C strikes in the middle of a round, and makes the call before it say yes."""

        def submit(self, function, pair):
            if pair == [1, 2]:
                raise KeyboardInterrupt
            future = Future()
            future.set_result(pair == [0, 2])
            return future

    hosts, options = range(9), {"ask": "any", "method": "pairs", "journal": "j"}
    with pytest.raises(KeyboardInterrupt):
        inquest.graph(hosts, fails, executor=Interrupted(), **options)
    assert inquest.graph(hosts, fails, **options).edges == []


def test_one_unusable_answer_does_not_lose_the_rest_of_its_round():
    everyone = threading.Barrier(4)

    def count(pair):
        if 4 in pair and everyone.wait(timeout=30) < 2:
            return "many"
        time.sleep(0.1 * (4 in pair))
        return 0

    options = {"ask": "any", "method": "pairs", "journal": "j", "round": 4, "reliable": True}
    with pytest.raises(inquest.BoxBroke, match="many"), ThreadPoolExecutor(4) as executor:
        inquest.graph(range(9), count, executor=executor, **options)
    assert inquest.graph(range(9), fails, trust_journal=True, **options).cost.reused == 6 + 2


def test_two_threads_learn_at_once():
    with ThreadPoolExecutor(2) as threads:
        found = threads.map(lambda item: inquest.conflicts(ITEMS, containing([item])), range(4))
    assert [each.conflicts for each in found] == [[(item,)] for item in range(4)]
