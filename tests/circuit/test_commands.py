"""The circuit commands, and what outside programs make of their files."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PATHS = ("--method", "distinguishing-paths")

REDUCED = """\
INPUT(a)
INPUT(b[0])
INPUT(3)
OUTPUT(z)
p = NAND(a, b[0])
q = XOR(b[0], 3)
z = NOR(p, q)
"""

LEVELS = """\
.model levels
.inputs dose block
.outputs growth
.mv dose,growth 4
.table dose block -> growth
.default 0
(1,2) 0 =dose
(2,3) 1 1
.end
"""

# With u left free the output never moves, so Distinguishing Paths takes u for a constant.
SHORTCUT = "z, u & !v | !u & v\nu, v\n"

WORKER = """\
import json, sys
for line in sys.stdin:
    question = json.loads(line)
    fixed = question["fixed"]
    level = fixed.get("level", min(2, fixed.get("a", 0) + fixed.get("b b", 1)))
    answer = fixed.get("on", int(level == 2))
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
"""

LIMITED_WORKER = """\
import json, sys
for line in sys.stdin:
    question = json.loads(line)
    fixed = question["fixed"]
    reply = {"skip": True} if len(fixed) > 3 else {"answer": fixed.get("a", 0)}
    print(json.dumps({"id": question["id"], **reply}), flush=True)
"""


def write(name, text):
    Path(name).write_text(text)
    return name


def report():
    return json.loads(Path("report.json").read_text())


def outside(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=True)
    return done.stdout


@pytest.mark.parametrize("method", ["general", PATHS[1], PATHS[1] + "-few-fixed"])
@pytest.mark.parametrize("name", ["found.blif", "found.mv", "found.bnet"])
def test_a_learned_file_equals_the_truth(inquest, method, name):
    truth = write("truth.bench", REDUCED)
    done = inquest("circuit", "learn", "--simulate", truth, "--method", method, "-o", name)
    assert "consistent with all answers" in done.stderr
    assert inquest("circuit", "diff", truth, name).stdout == "equal\n"


def test_a_worker_with_wires_of_different_sizes_is_certified(inquest):
    wires = write("wires", "a\nb b\t2\nlevel\t3\non\n")
    box = ("--worker", "--", sys.executable, write("worker.py", WORKER))
    options = ("--observe", "on", "--fan-in", 2, "--report", "report.json")
    done = inquest("circuit", "learn", wires, *options, *box)
    assert ".mv level 3" in done.stdout
    assert "certified for fan-in 2" in done.stderr
    assert report()["verdict"] == "certified"
    assert report()["result"]["wires"][-1] == {
        "name": "on",
        "values": 2,
        "inputs": ["level"],
        "presumed": [],
        "formula": "level=2",
    }


@pytest.mark.parametrize("method", ["general", PATHS[1]])
def test_a_spent_budget_names_the_unfinished_wires(inquest, method):
    truth = write("truth.bench", REDUCED)
    options = ("--method", method, "--budget", 12, "--report", "report.json")
    done = inquest("circuit", "learn", "--simulate", truth, *options, status=4)
    assert report()["verdict"] == "unfinished"
    assert "q" in report()["unfinished"]
    assert "budget spent" in done.stderr
    assert done.stdout.endswith(".end\n")


def test_a_shortcut_contradicts_distinguishing_paths_until_it_is_allowed(inquest):
    truth = write("truth.bnet", SHORTCUT)
    learn = ("circuit", "learn", "--simulate", truth, "--report", "report.json")
    done = inquest(*learn, *PATHS, status=3)
    assert done.stdout == ""
    assert report()["verdict"] == "contradicted"
    assert report()["evidence"] == [{"fixed": {"v": 1}, "output": 0}]
    assert "z is 0 with v=1" in done.stderr
    inquest(*learn, "--shortcut-width", 1, "-o", "found.blif")
    inquest("circuit", "diff", truth, "found.blif")


def test_a_difference_serves_as_a_counterexample(inquest):
    needle = " & ".join(f"x{i}" for i in range(30))
    truth = write("truth.bnet", f"z, y | {needle}\n")
    write("guess.bnet", "z, y\n")
    inquest("circuit", "diff", truth, "guess.bnet", "-o", "counter.txt", status=1)
    assert Path("counter.txt").read_text() == " ".join(f"x{i}=1" for i in range(30)) + "\n"
    learn = ("circuit", "learn", "--simulate", truth, "--counterexamples", "counter.txt")
    assert "z is 1 with x0=1" in inquest(*learn, *PATHS, "--fan-in", 1, status=3).stderr


def test_the_closing_line_and_the_report_bound_what_was_missed(inquest):
    chain = "".join(f"w{i}, w{i + 1} & a{i} | b{i}\n" for i in range(12))
    truth = write("truth.bnet", chain)
    done = inquest("circuit", "learn", "--simulate", truth, "--report", "report.json")
    missing, fixed = report()["least_missing"], report()["least_fixed"]
    assert missing >= 2
    assert fixed == 2
    assert f"only if some gate lacks {missing} or more of its inputs" in done.stderr
    assert "only in experiments that fix 2 or more wires" in done.stderr


def test_a_command_that_ignores_its_arguments_is_refused(inquest):
    box = ("--", "sh", "-c", "echo no such model >&2; echo 0")
    learn = ("circuit", "learn", write("wires", "a\nb\nz\n"), "--observe", "z")
    done = inquest(*learn, *box, status=3)
    assert done.stdout == ""
    assert "ignores the wires" in done.stderr
    assert "no such model" in done.stderr
    assert "(--reliable)" in done.stderr
    inquest(*learn, "--reliable", *box)


def learn_among(wires):
    names = "".join(f"w{i}\n" for i in range(wires - 1)) + "z\n"
    return ("circuit", "learn", write("wires", names), "--observe", "z")


def test_a_script_that_reads_no_arguments_is_refused_at_once(inquest):
    box = ("--", "sh", "-c", "echo no such model >&2; echo 0")
    done = inquest(*learn_among(100), *box, status=3)
    assert "ignore its arguments" in done.stderr and "no such model" in done.stderr
    assert int(re.search(r"(\d+) questions", done.stderr)[1]) <= 40


def test_a_dead_command_is_reported_at_once(inquest):
    box = ("--", "sh", "-c", 'echo "cannot load $1" >&2; echo 0')
    done = inquest(*learn_among(100), "--budget", 30, *box, status=4)
    assert "seems to be dead" in done.stderr and "cannot load" in done.stderr


RARE_GATE = """
import json, sys
pattern = [0, 1, 1, 1, 0, 0, 1, 0]
for question in map(json.loads, sys.stdin):
    fixed = question["fixed"]
    reply = {"answer": int([fixed.get(f"w{i}", 0) for i in range(8)] == pattern)}
    if "z" in fixed:
        open("controlled", "a").close()
        exec(sys.argv[1])
    print(json.dumps({"id": question["id"], **reply}), flush=True)
"""


@pytest.mark.parametrize(
    ("reaction", "is_doubted"),
    [
        ("reply = dict(answer=fixed['z'])", False),
        ("pass", True),
        ("reply = dict(answer=1)", False),  # as if ignored, where z rests at 1
        ("reply = dict(skip=True)", False),
        ("reply = dict(error='z is an output')", False),
        ("sys.exit(1)", False),
    ],
)
def test_a_rare_gate_is_learned_whatever_fixing_the_output_does(inquest, reaction, is_doubted):
    worker = (sys.executable, write("box.py", RARE_GATE), reaction)
    done = inquest(*learn_among(9), "--worker", "--", *worker)
    truth = write("truth.bnet", "z, !w0 & w1 & w2 & w3 & !w4 & !w5 & w6 & !w7\n")
    inquest("circuit", "diff", truth, write("found.blif", done.stdout))
    assert Path("controlled").exists()
    assert ("seems to be dead" in done.stderr) == is_doubted


def test_a_limit_on_fixed_wires_is_named(inquest):
    wires = write("wires", "a\nb\nc\nd\ne\nf\non\n")
    box = ("--worker", "--", sys.executable, write("worker.py", LIMITED_WORKER))
    done = inquest("circuit", "learn", wires, "--observe", "on", *box, status=3)
    assert "tells only experiments that fix at most 3 wires" in done.stderr
    assert "circuit fit" in done.stderr


def test_the_angiogenesis_model_keeps_its_rare_regulators(inquest, data):
    truth = data / "circuits" / "sbml" / "bbm223_angiogenesis.sbml.gz"
    inquest("circuit", "learn", "--simulate", truth, "--cut-feedback", "--seed", 2, "-o", "f.bnet")
    assert inquest("circuit", "diff", truth, "f.bnet", "--cut-feedback").stdout == "equal\n"


def test_diff_compares_every_shared_output(inquest):
    first = write("first.bnet", "big, a & b & c\nsmall, a | b\n")
    second = write("second.bnet", "big, c & b & a\nsmall, a\n")
    done = inquest("circuit", "diff", first, second, status=1)
    assert done.stdout == "b=1\n"
    assert "small is 1 in first.bnet and 0 in second.bnet" in done.stderr
    inquest("circuit", "diff", first, second, "--observe", "big")


def test_feedback_is_cut_from_the_wire_that_is_compared(inquest):
    truth = write("truth.bnet", "a, !c\nb, a\nc, b & d\n")
    done = inquest("circuit", "learn", "--simulate", truth, status=2)
    assert "a -> b -> c -> a" in done.stderr
    assert "(--cut-feedback)" in done.stderr
    cut = ("--cut-feedback", "--observe", "b")
    inquest("circuit", "learn", "--simulate", truth, *cut, "-o", "found.bnet")
    assert "b@prev" in Path("found.bnet").read_text()
    inquest("circuit", "diff", truth, "found.bnet", "--cut-feedback")


@pytest.mark.parametrize(
    ("wires", "options", "words"),
    [
        ("a\nz\n", (), "--observe"),
        ("a\nz 3\n", ("--observe", "z"), "a tab comes before"),
        ("a 3\nz\n", ("--observe", "z"), "'a 3' could be a name, or a name and its number"),
        ("a\tmany\nz\n", ("--observe", "z"), "cannot be 'many'"),
        ("a\nz\n", ("--observe", "z", "--values", 3, "-o", "z.bnet"), "blif-mv"),
        ("a\nz\n", ("--observe", "z", "--method", "general", "--shortcut-width", 1), "leave out"),
        ("a\nz\n", ("--observe", "z", "--counterexamples", "wires"), "wires:1: expected WIRE="),
    ],
)
def test_slips_are_caught_before_any_question(inquest, wires, options, words):
    box = ("--", "touch", "asked")
    done = inquest("circuit", "learn", write("wires", wires), *options, *box, status=2)
    assert words in done.stderr
    assert not Path("asked").exists()


def test_abc_finds_the_written_blif_equivalent(inquest):
    truth = write("truth.bench", REDUCED)
    for name in ("found.blif", "found.mv"):
        inquest("circuit", "learn", "--simulate", truth, "-o", name)
        said = outside("berkeley-abc", "-c", f"read {name}; strash; cec {truth}")
        assert "Networks are equivalent" in said


def test_abc_loads_a_constant_output(inquest):
    inquest("circuit", "learn", "--simulate", write("truth.bnet", "z, 0"), "-o", "found.blif")
    assert "i/o =    0/    1" in outside("berkeley-abc", "-c", "read found.blif; print_stats")


def test_abc_loads_several_values(inquest):
    inquest("circuit", "learn", "--simulate", write("truth.mv", LEVELS), "-o", "found.mv")
    said = outside("berkeley-abc", "-c", "read truth.mv; write a.blif; read found.mv; cec a.blif")
    assert "Networks are equivalent" in said


def test_what_abc_writes_is_read(inquest):
    truth = write("truth.bench", REDUCED)
    outside("berkeley-abc", "-c", f"read {truth}; write_bench lut.bench; write_blif abc.blif")
    for name in ("lut.bench", "abc.blif"):
        described = json.loads(inquest("circuit", "info", name, "--format", "json").stdout)
        assert (described["output"], described["connected"]) == ("z", 6)


def test_boolnet_computes_the_same_function(inquest):
    inquest("circuit", "learn", "--simulate", write("truth.bench", REDUCED), "-o", "found.bnet")
    script = """
        network <- BoolNet::loadNetwork("found.bnet")
        for (row in 0:7) {
            state <- setNames(rep(0, length(network$genes)), network$genes)
            state[c("a", "b_0_", "w_3")] <- bitwAnd(row, c(1, 2, 4)) > 0
            for (step in 1:3) state <- BoolNet::stateTransition(network, state)
            cat(state[["z"]])
        }"""
    if outside("Rscript", "-e", 'cat(requireNamespace("BoolNet"))') != "TRUE":
        pytest.skip("BoolNet is not installed")
    assert outside("Rscript", write("check.R", script)) == "00000001"


def test_graphviz_draws_the_formulas(inquest):
    inquest("circuit", "learn", "--simulate", write("truth.mv", LEVELS), "-o", "found.dot")
    assert "2 if " in outside("dot", "-Tplain", "found.dot")


def test_the_verilog_example_recovers_its_netlist(inquest, root):
    outside("iverilog", "-V")
    folder = root / "examples" / "verilog"
    netlist, wires = folder / "alu.v", folder / "wires.txt"
    worker = (sys.executable, folder / "worker.py", netlist, "alu", wires, "flag")
    options = ("--observe", "flag", "--fan-in", 3, "-o", "found.blif")
    done = inquest("circuit", "learn", wires, *options, "--worker", "--", *worker)
    assert "certified" in done.stderr

    gates = re.findall(r"^ +(\w+) +\((\w+), (.*)\);", netlist.read_text(), re.MULTILINE)
    lines = [f"INPUT({wire})" for wire in wires.read_text().split()[:6]]
    lines += [f"{wire} = {kind}({inputs})" for kind, wire, inputs in gates]
    lines += ["flag = LUT 0xd8 (want_carry, c2, zero)"]
    inquest("circuit", "diff", write("truth.bench", "\n".join(lines)), "found.blif")


def test_published_circuits_have_their_listed_cones(inquest, data):
    folder = data / "circuits"
    listed = r"^\| (\S+) \|.* (\S+): (\d+) wires, fan-in (\d+), reduced (yes|no) \|$"
    rows = re.findall(listed, (folder / "SOURCES.md").read_text(), re.MULTILINE)
    assert len(rows) >= 37  # the folder may hold files whose cone is not listed
    # The list counts a wire NAME@prev for each SBML input that keeps its own level.
    surplus = {"sbml/bbm183_bladder.sbml": 4}
    for name, output, wires, fan_in, reduced in rows:
        done = inquest("circuit", "info", folder / name, "--cut-feedback", "--format", "json")
        found = json.loads(done.stdout)
        seen = (found["output"], found["connected"], found["fan_in"], not found["shortcuts"])
        connected = int(wires) - surplus.get(name, 0)
        assert seen == (output, connected, int(fan_in), reduced == "yes"), name
