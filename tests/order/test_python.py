"""inquest.order() and inquest.shuffle()."""

import doctest

import pytest


class Suite:
    def __init__(self):
        self.disk = False

    def run(self, tests):
        seen = set()
        for test in tests:
            if test == "kills" or (test == "crashes" and "t1" in seen):
                return
            self.disk |= test == "writes" and "reads" in seen
            yield {
                "needs two": {"t2", "t3"} <= seen,
                "brittle": "t4" not in seen,
                "always": True,
                "skipped": None,
                "reads": self.disk,
                "imported": "t5" in tests,
            }.get(test, False)
            seen.add(test)


def test_every_role(library):
    odd = ["kills", "crashes", "needs two", "brittle", "always", "skipped", "reads", "writes"]
    tests = [*odd, "imported", *(f"t{i}" for i in range(60))]
    found = library.order(tests, Suite().run, journal=False)
    assert {each.item: (each.role, set(each.after)) for each in found.findings} == {
        "kills": ("failing", set()),
        "crashes": ("victim", {"t1"}),
        "needs two": ("victim", {"t2", "t3"}),
        "brittle": ("brittle", {"t4"}),
        "always": ("failing", set()),
        "reads": ("lasting", set()),
        "imported": ("victim", {"t5"}),
    }
    assert "2 tests ended a run" in found.shown and "1 test never ran" in found.shown


def test_a_journal_goes_on_after_the_budget(library):
    def run(tests):
        return [test == 3 and 7 in tests[:place] for place, test in enumerate(tests)]

    with pytest.raises(library.BudgetSpent) as spent:
        library.order(range(20), run, journal="kept", budget=12)
    assert spent.value.result.findings == [library.Finding("unexplained", 3, ())]
    found = library.order(range(20), run, journal="kept")
    assert found.findings == [library.Finding("victim", 3, (7,))] and found.cost.reused >= 12


def test_running_alone_exposes_a_test_that_any_other_sets_up(library):
    def run(tests):
        return [tests[0] == 150] + [False] * len(tests[1:])

    found = library.order(range(300), run, alone=True, orders=2, journal=False)
    assert [(each.role, each.item) for each in found.findings] == [("brittle", 150)]


@pytest.mark.parametrize(
    "run", [lambda tests: True, set, lambda tests: [True] * len(tests), lambda tests: [0] * 99]
)
def test_runs_that_tell_nothing(library, run):
    with pytest.raises(library.BoxBroke):
        library.order(range(5), run, journal=False)


def test_shuffle(library):
    def fails(items):
        return [item for item in items if item in (0, 7)] == [7, 0]

    for options in ({}, {"victim": 0}):
        found = library.shuffle(range(50), fails, **options)
        assert found.findings == [library.Finding("victim", 0, (7,))]


def test_the_manual(library, root):
    done = doctest.testfile(str(root / "docs/test-order.md"), module_relative=False)
    assert done.attempted and not done.failed
