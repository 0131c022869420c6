"""No answer comes from a cache, or from a journal after what it depends on has changed."""

import collections
import functools
import importlib
import pickle
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path

import inquest
import numpy
import pytest

pytestmark = pytest.mark.usefixtures("program")

PLACES = {"a": 0, "b": 1, "c": 10, "d": 12, "e": 30}
PATHS = {name: f"genomes/{name}.fa" for name in PLACES}
FOLDER = Path("genomes")


def gap(*paths):
    first, second = (int(Path(path).read_text()) for path in paths)
    return abs(first - second)


def learn(distance, names=PLACES, journal="j"):
    return inquest.tree(names, distance, exact=True, journal=journal)


def assert_asked_again(change, distance, names=PLACES):
    """Returns the run after the change."""
    old = learn(distance, names)
    assert learn(distance, names).cost.questions == 0
    change()
    new = learn(distance, names)
    assert old.newick != new.newick == learn(distance, names, journal=False).newick
    return new


@pytest.mark.parametrize(
    ("names", "distance"),
    [
        ([Path(path) for path in PATHS.values()], gap),
        (PLACES, lambda a, b: gap(f"genomes/{a}.fa", f"genomes/{b}.fa")),
        (PLACES, lambda *pair: gap(*(FOLDER / (name + ".fa") for name in pair))),
        (PLACES, lambda *pair: gap(*map("genomes/{}.fa".format, pair))),
        (PLACES, lambda a, b: gap(PATHS[a], PATHS[b])),
    ],
)
def test_an_items_file(names, distance, capsys):
    FOLDER.mkdir()
    for name, place in PLACES.items():
        Path(PATHS[name]).write_text(str(place))
    new = assert_asked_again(lambda: Path(PATHS["b"]).write_text("20"), distance, names)
    assert new.cost.reused > 0 and "genomes/b.fa has changed" in capsys.readouterr().err


def test_a_file_of_the_callables():
    def distance(a, b):
        return abs(PLACES[a] - PLACES[b]) * int(Path("scale.txt").read_text())

    Path("scale.txt").write_text("1")
    assert assert_asked_again(lambda: Path("scale.txt").write_text("2"), distance).cost.reused == 0


def test_an_object_of_the_users():
    class Map:
        scale = 1

    known = Map()

    def distance(a, b):
        return abs(PLACES[a] - PLACES[b]) * known.scale

    assert_asked_again(lambda: setattr(known, "scale", 2), distance)


@pytest.mark.parametrize("line", ["import helper", "from helper import gap"])
def test_an_imported_function(line, monkeypatch):
    def load(scale):
        Path("helper.py").write_text(f"def gap(x, y): return abs(x - y) * {scale}")
        sys.modules.pop("helper", None)
        importlib.invalidate_caches()
        exec(line, scope)

    monkeypatch.syspath_prepend(".")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    scope = {"at": PLACES}
    load(1)
    call = "gap" if "gap" in line else "helper.gap"
    assert_asked_again(lambda: load(2), eval(f"lambda a, b: {call}(at[a], at[b])", scope))
    del sys.modules["helper"]


def test_a_table():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"place": PLACES, "note": PATHS})

    def move():
        table.loc["b", "place"] = 20

    assert_asked_again(move, lambda a, b: abs(table.place[a] - table.place[b]))


def test_a_large_array():
    places = numpy.zeros(9_000_000)
    places[:5] = [*PLACES.values()]
    assert_asked_again(lambda: places.put(1, 20), lambda a, b: abs(places[a] - places[b]), range(5))


def test_a_graph():
    network = pytest.importorskip("networkx").path_graph(6)

    def edges():
        def count(hosts):
            return network.subgraph(hosts).number_of_edges()

        return inquest.graph(range(6), count, ask="count", journal="j")

    assert len(edges().edges) == 5 and edges().cost.questions == 0
    network.add_edge(0, 5)
    assert len(edges().edges) == 6


# ---- Caches ----


def logged(log, a, b):
    with open(log, "a") as file:
        print(a, b, file=file)
    return abs(PLACES[a] - PLACES[b])


cached = functools.cache(logged)


@functools.lru_cache
def cached_by_name(a, b):
    return logged("log", a, b)


class Meter:
    @functools.cache  # noqa: B019
    def measure(self, a, b):
        return logged("log", a, b)


def assert_every_attempt_runs(distance, executor=None):
    found = inquest.tree(PLACES, distance, exact=True, executor=executor, journal=False)
    runs = collections.Counter(Path("log").read_text().splitlines())
    assert runs.total() == found.cost.questions and max(runs.values()) > 1


@pytest.mark.parametrize("distance", [functools.partial(cached, "log"), Meter().measure])
def test_a_repeat_goes_past_a_cache(distance):
    assert_every_attempt_runs(distance)


def test_a_repeat_goes_past_a_cache_in_another_process():
    with ProcessPoolExecutor(1) as executor:
        assert_every_attempt_runs(cached_by_name, executor)


def test_a_repeat_goes_past_joblibs_cache():
    memory = pytest.importorskip("joblib").Memory("cache", verbose=0)
    assert_every_attempt_runs(functools.partial(memory.cache(logged), "log"))


def test_an_executor_that_remembers():
    class Remembering(Executor):
        def __init__(self):
            self.futures = {}

        def submit(self, *call):
            key = pickle.dumps(call)
            if key not in self.futures:
                function, *arguments = pickle.loads(key)
                self.futures[key] = Future()
                self.futures[key].set_result(function(*arguments))
            return self.futures[key]

    assert_every_attempt_runs(functools.partial(logged, "log"), Remembering())


def test_dasks_default_executor(monkeypatch):
    """Dask keeps a result until it hears that its future has gone, which here it never does."""
    distributed = pytest.importorskip("distributed")
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, **local) as client:
        submit, futures = client.submit, []

        def submit_and_keep(*arguments, **options):
            futures.append(submit(*arguments, **options))
            return futures[-1]

        monkeypatch.setattr(client, "submit", submit_and_keep)
        assert_every_attempt_runs(functools.partial(logged, "log"), client.get_executor())


def test_nan_is_too_far():
    def parts(far):
        return inquest.partition("abc", lambda a, b: far if a != b else 0, ask="distance")

    assert parts(numpy.nan).components == parts(None).components


def test_a_callable_that_died_goes_on_from_its_last_good_answer():
    class Probe:
        calls, lasts = 0, 40

    probe = Probe()

    def hops(a, b):
        probe.calls += 1
        return abs(a - b) if probe.calls <= probe.lasts else None

    with pytest.raises(inquest.BoxBroke, match="in doubt"):
        inquest.graph(range(30), hops, ask="distance", journal="j")
    probe.lasts = 10_000
    with pytest.raises(inquest.BadInput, match="trust_journal="):
        inquest.graph(range(30), hops, ask="distance", journal="j")
    found = inquest.graph(range(30), hops, ask="distance", journal="j", trust_journal=True)
    assert len(found.edges) == 29 and (found.cost.reused, found.cost.answers_wrong) == (40, 0)
