"""What Yosys, ABC and BoolNet write is read as they mean it, and compared rightly."""

import itertools
import json
import shutil
import subprocess
from pathlib import Path

import pytest

DESIGN = """\
module half(input a, b, output s, c);
  assign s = a ^ b, c = a & b;
endmodule
module full(input a, b, carry, output s, c);
  wire x, c1, c2;
  half first(a, b, x, c1), second(x, carry, s, c2);
  assign c = c1 | c2;
endmodule
module whole(input [1:0] a, b, input up, pick, output [2:0] sum, output chosen, above);
  wire carry;
  wire [3:0] all = {b, a};
  full low(a[0], b[0], 1'b1, sum[0], carry), high(a[1], b[1], carry, sum[1], sum[2]);
  assign chosen = all[{up, pick}], above = up ? a > b : a < b;
endmodule
"""
INPUTS = ["a[0]", "a[1]", "b[0]", "b[1]", "up", "pick"]

REGISTERS = """\
module whole(input clock, reset, set, enable, d, output reg p, q, r, s, output y);
  always @(posedge clock) if (reset) p <= 0; else if (enable) p <= d;
  always @(posedge clock or negedge reset) if (!reset) q <= 1; else q <= p;
  always @(negedge clock or posedge set) if (set) r <= d; else if (enable) r <= q;
  always @* if (enable) s = d;
  assign y = p & q ^ (r | s);
endmodule
"""

# In the style of the MCNC library, which ABC's users map to.
LIBRARY = """\
GATE zero 0 O=CONST0;
GATE one 0 O=CONST1;
GATE buffer 1 O=a; PIN * NONINV 1 999 1 0 1 0
GATE inv1 1 O=!a; PIN * INV 1 999 1 0 1 0
GATE nand2 2 O=!(a*b); PIN * INV 1 999 1 0 1 0
GATE nor3 2 O=!(a+b+c); PIN * INV 1 999 1 0 1 0
GATE xor2a 2 O=a*!b+!a*b; PIN * UNKNOWN 1 999 1 0 1 0
GATE aoi21 2 O=!(a*b+c); PIN * INV 1 999 1 0 1 0
GATE oai22 2 O=!((a+b)*(c+d)); PIN * INV 1 999 1 0 1 0
GATE OAI21_X1 2 ZN=!(A*(B1+B2)); PIN * INV 1 999 1 0 1 0
"""


def outside(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout


def yosys(design, script):
    Path("design.v").write_text(design)
    outside("yosys", "-q", "-p", f"read_verilog design.v; {script} out.blif")


def truth_table(inquest, path, output, inputs, *options):
    questions = "".join(
        json.dumps({"id": i, "ask": "inject", "fixed": dict(zip(inputs, row, strict=True))}) + "\n"
        for i, row in enumerate(rows(inputs))
    )
    done = inquest("serve", "--simulate", path, "--observe", output, *options, input=questions)
    return [json.loads(line)["answer"] for line in done.stdout.splitlines()]


def rows(inputs):
    return itertools.product([0, 1], repeat=len(inputs))


def meaning(a0, a1, b0, b1, up, pick):
    a, b = a0 + 2 * a1, b0 + 2 * b1
    return {f"sum[{bit}]": (a + b + 1) >> bit & 1 for bit in range(3)} | {
        "chosen": [a0, a1, b0, b1][2 * up + pick],
        "above": int(a > b if up else a < b),
    }


def check_design(inquest, path):
    for output in ["sum[0]", "sum[1]", "sum[2]", "chosen", "above"]:
        expected = [meaning(*row)[output] for row in rows(INPUTS)]
        assert truth_table(inquest, path, output, INPUTS) == expected, output


@pytest.mark.parametrize(
    "script",
    [
        "synth -top whole; write_blif",
        "synth; write_blif -cname -attr -param -conn -impltf",
        "synth -flatten; write_blif",
        "synth -flatten -top whole -lut 4; write_blif",
        "synth -top whole; abc -g all; opt_clean; write_blif -icells -gates",
        "synth -top whole -noabc; muxcover -mux4=1; opt_clean; write_blif -icells",
        "hierarchy; proc; techmap; write_blif -buf BUF A Y -true ONE Y -false ZERO Y",
    ],
)
def test_what_yosys_writes_keeps_its_function(inquest, script):
    yosys(DESIGN, script)
    check_design(inquest, "out.blif")


def test_yosys_flip_flops_become_inputs(inquest):
    yosys(REGISTERS, "synth; write_blif")
    assert "(--cut-feedback)" in inquest("circuit", "info", "out.blif", status=2).stderr
    expected = [p & q ^ (r | s) for p, q, r, s in rows("pqrs")]
    assert truth_table(inquest, "out.blif", "y", "pqrs", "--cut-feedback") == expected


@pytest.mark.parametrize(
    "script",
    [
        "write_blif abc.blif",
        "strash; if -K 4; write_bench abc.bench",
        "strash; write_bench -l abc.bench",
        "read_genlib cells.genlib; strash; map; write_blif abc.blif",
    ],
)
def test_what_abc_writes_keeps_its_function(inquest, script):
    yosys(DESIGN, "synth -top whole; write_blif")
    Path("cells.genlib").write_text(LIBRARY)
    outside("berkeley-abc", "-c", f"read out.blif; {script}")
    check_design(inquest, script.split()[-1])


@pytest.mark.parametrize(
    "write", ["write_blif abc.blif", "write_blif_mv abc.mv", "strash; if; write_bench abc.bench"]
)
def test_abc_latches_become_inputs(inquest, write):
    Path("in.blif").write_text(
        ".model m\n.inputs d\n.outputs y\n.latch y q 2\n.names d q y\n10 1\n.end\n"
    )
    outside("berkeley-abc", "-c", f"read in.blif; {write}")
    assert truth_table(inquest, write.split()[-1], "y", "dq", "--cut-feedback") == [0, 0, 1, 0]


def test_a_read_out_that_keeps_itself_on_is_compared(inquest):
    Path("a.bnet").write_text("growth, food\ndeath, death | !food\n")
    Path("b.bnet").write_text("growth, food\ndeath, death | food\n")
    done = inquest("circuit", "diff", "a.bnet", "b.bnet", "--cut-feedback", status=1)
    assert "death is 1 in a.bnet" in done.stderr


def test_boolnet_writes_one_model_in_every_format(inquest):
    if outside("Rscript", "-e", 'cat(requireNamespace("BoolNet"))') != "TRUE":
        pytest.skip("BoolNet is not installed")
    Path("counts.bnet").write_text(
        "targets, factors\na, a\nb, b\nc, !z\n"
        "y, all(a, any(b, c)) | sumis(a, b, c, 0)\n"
        "z, maj(a, b, y, !c) | sumgt(a, y, c, 1) & sumlt(a, b, 2)\n"
    )
    script = """
        library(BoolNet)
        data(cellcycle)
        saveNetwork(cellcycle, "cycle.bnet")
        saveNetwork(cellcycle, "cycle-dnf.bnet", generateDNFs = "canonical")
        toSBML(cellcycle, "cycle.sbml")
        saveNetwork(loadNetwork("counts.bnet"), "counts-dnf.bnet", generateDNFs = "short")"""
    Path("write.R").write_text(script)
    outside("Rscript", "write.R")
    for pair in [
        ("cycle.bnet", "cycle.sbml"),
        ("cycle.sbml", "cycle-dnf.bnet"),
        ("counts.bnet", "counts-dnf.bnet"),
    ]:
        assert inquest("circuit", "diff", *pair, "--cut-feedback").stdout == "equal\n"
