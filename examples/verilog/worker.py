#!/usr/bin/env python3
"""An inquest worker that injects values into a Verilog netlist, simulated by Icarus Verilog.

The netlist is compiled once, inside a test bench that reads an experiment, forces or releases each
wire, and prints the observed one. Inputs that are not forced rest at 0.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

FREE = 2

BENCH = """
module bench;
    {top} circuit ();
    integer value;
    initial forever begin
{settings}
        #1000 $display("%b", circuit.{observed});
        $fflush;
    end
{pulls}
endmodule
"""

SETTING = """\
        if ($fscanf(32'h8000_0000, "%d", value) != 1) $finish;
        if (value == {free}) release circuit.{wire};
        else if (value) force circuit.{wire} = 1;
        else force circuit.{wire} = 0;"""


def escaped(name):
    """As an escaped identifier, any name without spaces is only a name."""
    if not name.isprintable() or " " in name:
        sys.exit(f"{name!r} cannot be a name in Verilog")
    return f"\\{name} "


def write_bench(top, wires, observed):
    wires = [escaped(wire) for wire in wires]
    return BENCH.format(
        top=escaped(top),
        observed=escaped(observed),
        settings="\n".join(SETTING.format(wire=wire, free=FREE) for wire in wires),
        pulls="\n".join(f"    assign (weak0, weak1) circuit.{wire} = 0;" for wire in wires),
    )


def serve(simulator, wires):
    for line in sys.stdin:
        question = json.loads(line)
        values = (question["fixed"].get(wire, FREE) for wire in wires)
        print(*values, file=simulator.stdin, flush=True)
        seen = simulator.stdout.readline().strip()
        reply = {"answer": int(seen)} if seen in ("0", "1") else {"error": f"vvp printed {seen!r}"}
        print(json.dumps({"id": question["id"], **reply}), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("netlist", type=Path, help="a flat netlist of one-bit wires")
    parser.add_argument("top", help="its module")
    parser.add_argument("wires", type=Path, help="the file of wires that inquest was given")
    parser.add_argument("observed", help="the wire to report")
    arguments = parser.parse_args()
    lines = arguments.wires.read_text(encoding="utf-8-sig").splitlines()
    wires = [line.partition("\t")[0].strip() for line in lines if line.strip()]

    with tempfile.TemporaryDirectory() as folder:
        bench, program = Path(folder, "bench.v"), Path(folder, "bench.vvp")
        bench.write_text(write_bench(arguments.top, wires, arguments.observed))
        compiler = ["iverilog", "-s", "bench", "-o", program, bench, arguments.netlist.resolve()]
        if subprocess.run(compiler, stdout=sys.stderr).returncode != 0:
            sys.exit("the netlist, or a wire's name, was refused")
        pipe = subprocess.PIPE
        with subprocess.Popen(["vvp", "-n", program], stdin=pipe, stdout=pipe, text=True) as vvp:
            serve(vvp, wires)


if __name__ == "__main__":
    main()
