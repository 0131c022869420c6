"""Times `inquest circuit diff` on a learned circuit and the true one, beside ABC's `cec`.

ABC is given the textbook form of the question: a multiplexer on every wire of both circuits.

Usage: compare.py INQUEST FILE.bench...
"""

import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ABC_SECONDS = 120


def timed(*command, **options):
    """The command's output and CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run(command, capture_output=True, text=True, **options)
    return done.stdout, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def gates_of_bench(text):
    """Each wire's inputs and BLIF rows."""
    gates = {wire: ([], []) for wire in re.findall(r"INPUT\((.+?)\)", text)}
    for wire, kind, inputs in re.findall(r"^(\S+) = (\w+)\((.+)\)", text, re.MULTILINE):
        inputs = inputs.split(", ")
        ones, zeros = "1" * len(inputs), "0" * len(inputs)
        rows = {
            "AND": [f"{ones} 1"],
            "NAND": [f"{ones} 0"],
            "OR": [f"{zeros} 0"],
            "NOR": [f"{zeros} 1"],
            "XOR": ["01 1", "10 1"],
            "NOT": ["0 1"],
            "BUFF": ["1 1"],
        }
        gates[wire] = (inputs, rows[kind.upper()])
    return gates


def gates_of_blif(text):
    blocks = re.findall(r"^\.names (.*)\n((?:[-01 ]+\n)*)", text, re.MULTILINE)
    return {head.split()[-1]: (head.split()[:-1], rows.splitlines()) for head, rows in blocks}


def with_multiplexers(gates, wires, output):
    controls = " ".join(f"fix_{wire} to_{wire}" for wire in wires)
    lines = [".model injected", f".inputs {controls}", f".outputs {output}"]
    for wire in wires:
        inputs, rows = gates.get(wire, ([], []))
        lines += [" ".join([".names", *inputs, f"gate_{wire}"]), *rows]
        lines += [f".names fix_{wire} to_{wire} gate_{wire} {wire}", "11- 1", "0-1 1"]
    return "\n".join([*lines, ".end\n"])


def compare(inquest, truth, folder):
    found = folder / "found.blif"
    timed(inquest, "circuit", "learn", "--simulate", truth, "-o", found, check=True)
    _, describing = timed(inquest, "circuit", "info", truth, check=True)
    verdict, ours = timed(inquest, "circuit", "diff", truth, found)

    output = re.search(r"^\.outputs (\S+)", found.read_text(), re.MULTILINE)[1]
    sides = gates_of_bench(truth.read_text()), gates_of_blif(found.read_text())
    for name, gates in zip("ab", sides, strict=True):
        (folder / f"{name}.blif").write_text(with_multiplexers(gates, sides[0], output))
    said, theirs = timed("berkeley-abc", "-c", f"cec -T {ABC_SECONDS} a.blif b.blif", cwd=folder)
    theirs_verdict = re.search(r"Networks are (equivalent|NOT EQUIVALENT|undecided)|$", said)[1]
    print(
        f"{truth.stem}: info {describing:.2f} s; "
        f"diff {ours:.3f} s ({'equal' if verdict.strip() == 'equal' else 'different'}); "
        f"ABC {theirs:.2f} s ({theirs_verdict})",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for path in sys.argv[2:]:
            compare(sys.argv[1], Path(path), Path(scratch))
