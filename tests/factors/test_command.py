"""conflicts --factors: the command, the example and the Python function."""

import json
import platform
import subprocess
from pathlib import Path

import pytest

FACTORS = "os\tlinux\tmac\twin\ndb\tpg\tmy\tlite\ntls\ton\toff\nui\tweb\tcli\tapi\n"


@pytest.fixture
def learn(inquest):
    """Runs the command on hidden conflicts, given with spaces between their values."""

    def run(hidden, *options, factors=FACTORS, **settings):
        Path("factors").write_bytes(factors.encode())
        Path("hidden").write_text("".join(line.replace(" ", "\t") + "\n" for line in hidden))
        return inquest(
            "conflicts", "--factors", "factors", "--simulate", "hidden", *options, **settings
        )

    return run


def rows(done):
    return done.stdout.replace("\t", " ").splitlines()


def test_a_value_that_fails_with_all_of_a_factor_fails_alone(learn):
    hidden = ["os=win tls=on", "os=win tls=off", "db=my ui=api"]
    assert rows(learn(hidden)) == ["os=win", "db=my ui=api"]


def test_implied_conflicts_are_listed_apart(learn):
    done = learn(["os=win tls=on", "db=my tls=off"], "--format", "json", "--html", "page.html")
    result = json.loads(done.stdout)
    assert result["conflicts"] == [["os=win", "tls=on"], ["db=my", "tls=off"]]
    assert result["implied"] == [["os=win", "db=my"]]
    assert result["passing"] == ["os=linux", "db=pg", "tls=on", "ui=web"]
    for conflict, witness in zip(result["conflicts"], result["witnesses"], strict=True):
        assert set(conflict) < set(witness)
    assert "os=win + db=my" in done.stderr and "db=my" in Path("page.html").read_text()


def test_a_factor_whose_values_all_fail_leaves_nothing_to_find(learn):
    done = learn(["tls=on", "tls=off"], status=3)
    assert done.stdout == "" and "every value of some factor" in done.stderr


def test_no_conflict_comes_with_a_bound(learn):
    said = learn([]).stderr
    assert "in at least 8 passing runs" in said and "missed at most 1 time in 256" in said
    assert "missed" not in learn([], "--reliable").stderr


def test_first_and_budget_stop_early(learn):
    hidden = ["os=win ui=cli", "db=my ui=api"]
    done = learn(hidden, "--first")
    assert len(rows(done)) == 1 and "there may be more" in done.stderr
    for budget in (1, 10, 20, 30):
        assert set(rows(learn(hidden, "--budget", budget, status=4))) <= set(hidden)


def test_a_journal_replays(learn):
    for _ in range(2):
        learn(["os=win ui=cli"], "--journal", "run.db", "--report", "report")
    report = json.loads(Path("report").read_text())
    assert report["questions"] == 0 and report["reused"] > 0 and report["verdict"] == "complete"


def test_a_file_from_a_spreadsheet(learn):
    saved = '\ufeff"os"\t"linux"\t"win" \t\r\n\r\ndb\tpg\tmy\tlite\r\ntls\ton\toff\t\r\n'
    assert rows(learn(["os=win db=my"], factors=saved)) == ["os=win db=my"]


@pytest.mark.parametrize(
    ("factors", "words"),
    [
        ("os: linux, win\n", "put a tab before each"),
        ("os\twin\twin\n", "factors:1: 'os=win' comes twice"),
        ("os\twin\nos\tmac\n", "factors:2: 'os' comes twice"),
        ("\twin\tmac\n", "factor's name"),
        ("\n", "no factors"),
    ],
)
def test_bad_factors(learn, factors, words):
    assert words in learn([], factors=factors, status=2).stderr


@pytest.mark.parametrize(
    ("forbidden", "words"),
    [
        ("os=dos\n", "'os=dos' is not among"),
        ("os=win\tos=mac\n", "has both"),
        ("tls=on\ntls=off\n", "every configuration holds a forbidden"),
    ],
)
def test_bad_forbidden_combinations(learn, forbidden, words):
    Path("forbidden").write_text(forbidden)
    assert words in learn([], "--forbid", "forbidden", status=2).stderr


@pytest.mark.parametrize("option", ["--masked", "--max-items=3", "--always=os=win", "hidden"])
def test_what_does_not_apply_is_refused(learn, option):
    assert "--factors" in learn([], option, status=2).stderr


def test_a_script_that_ignores_its_arguments_is_refused(inquest):
    Path("factors").write_text(FACTORS)
    done = inquest("conflicts", "--factors", "factors", "--", "sh", "-c", "true", "sh", status=3)
    assert "never reads" in done.stderr


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the options are those of x86-64")
def test_the_example(program, root):
    demo = root / "examples" / "factors-gcc" / "demo.sh"
    done = subprocess.run([demo, program], capture_output=True, text=True, check=True)
    assert {
        "std=-std=c89 pedantic=-pedantic-errors",
        "model=-mcmodel=kernel pic=-fPIC",
        "model=-mcmodel=kernel pic=-fPIE",
    } <= set(rows(done))
    commands = [line for line in done.stderr.splitlines() if "compile.sh" in line]
    statuses = [subprocess.run(c, shell=True, capture_output=True).returncode for c in commands]
    assert statuses == [1] * len(rows(done)) + [0]


def test_python(library):
    def fails(setting):
        assert (setting["threads"], setting["cache"]) != (1, None)
        return setting["threads"] == 8 and setting["mode"] == "fast"

    factors = {"threads": [1, 2, 8], "mode": ["safe", "fast"], "cache": [None, "disk", "ram"]}
    found = library.factor_conflicts(factors, fails, forbid=[{"threads": 1, "cache": None}])
    assert found.conflicts == [{"threads": 8, "mode": "fast"}] and found.verdict == "complete"
    assert fails(found.witnesses[0]) and not fails(found.passing)
    with pytest.raises(library.BadInput, match="not among"):
        library.factor_conflicts(factors, fails, forbid=[{"threads": 3}])


def test_forbid_needs_factors(inquest):
    Path("items").write_text("a\nb\n")
    done = inquest("conflicts", "items", "--forbid", "items", "--", "true", status=2)
    assert "--forbid needs --factors" in done.stderr
