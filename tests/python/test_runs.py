"""Journals, budgets, executors, and black boxes that raise."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import inquest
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
    with pytest.raises(inquest.BadInput, match="trust_journal=True"):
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
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
