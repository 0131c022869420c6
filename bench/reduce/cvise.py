"""Size and runs on five real files, beside `cvise --not-c`.

Usage: cvise.py PROGRAM FOLDER [CASE...]

Both tools get the same script, unchanged, and one job. C-Vise takes minutes for each file, so its
results are kept in FOLDER and reused. PROGRAM may be - to run C-Vise alone. Sizes leave out white
space, since C-Vise ends by laying its result out.

Needs Debian's cvise, gcc, jq, libxml2-utils, python3, cmake-data, libcsv-dev, xkb-data, zlib1g-dev.
"""

import shlex
import subprocess
import sys
from glob import glob
from pathlib import Path

GCC = "LC_ALL=C gcc -fsyntax-only -Werror=implicit -Werror=int-conversion -Wconversion"
NEEDS_PYTHON_38 = """\
import _ast
text = open("graphlib.py").read()
compile(text, "", "exec")
try:
    compile(text, "", "exec", _ast.PyCF_ONLY_AST, _feature_version=7)
except SyntaxError as error:
    raise SystemExit("Assignment expressions" not in error.msg)
raise SystemExit(1)"""


def warns(name, words):
    return f"{GCC} {name} 2>said && grep -qF {shlex.quote(words)} said"


# The source of each file, and a script that exits 0 while the file is interesting.
CASES = {
    "zpipe.c": (
        "/usr/share/doc/zlib1g-dev/examples/zpipe.c",
        warns("zpipe.c", "from 'size_t' {aka 'long unsigned int'} to 'uInt' {aka 'unsigned int'}"),
    ),
    "csvtest.c": (
        "/usr/share/doc/libcsv-dev/examples/csvtest.c",
        warns("csvtest.c", "conversion from 'int' to 'char' may change value"),
    ),
    "graphlib.py": (
        "/usr/lib/python3.*/graphlib.py",
        f"/usr/bin/python3 -IS -c {shlex.quote(NEEDS_PYTHON_38)}",
    ),
    "link.json": (
        "/usr/share/cmake-*/Templates/MSBuild/FlagTables/v10_Link.json",
        """jq 'any(.[]; .switch == "MANIFESTDEPENDENCY:" and .flags[1])' link.json >said"""
        " && grep -q true said",
    ),
    "layouts.xml": (
        "/usr/share/X11/xkb/rules/evdev.extras.xml",
        """xmllint --xpath "//layout[configItem/name='de']//variant//iso639Id" layouts.xml""",
    ),
}


def prepare(folder, name):
    source, test = sorted(glob(CASES[name][0]))[0], CASES[name][1]
    folder.mkdir(parents=True, exist_ok=True)
    reader = ["gcc", "-E", "-P"] if name.endswith(".c") else ["cat"]
    (folder / name).write_bytes(subprocess.check_output([*reader, source]))
    (folder / "runs").write_text("")
    (folder / "test.sh").write_text(f"#!/bin/sh\necho >>{folder}/runs\n{test}\n")
    (folder / "test.sh").chmod(0o755)


def size(path):
    return len(b"".join(path.read_bytes().split()))


def run_cvise(folder, name):
    if not (folder / "finished").exists():
        prepare(folder, name)
        command = ["cvise", "--not-c", "--n", "1", "--skip-key-off", "test.sh", name]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        (folder / "finished").touch()
    return size(folder / name), (folder / "runs").stat().st_size


def run_inquest(program, folder, name):
    prepare(folder, name)
    command = [program, "reduce", name, "-o", "small", "--invert", "--", "./test.sh"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return size(folder / "small"), (folder / "runs").stat().st_size


def main(program, folder, *names):
    folder = Path(folder).resolve()
    print("| File | Characters | C-Vise: left | Runs | inquest: left | Runs |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names or CASES:
        figures = run_cvise(folder / "cvise" / name, name)
        if program != "-":
            figures += run_inquest(Path(program).resolve(), folder / "inquest" / name, name)
        original = size(folder / "cvise" / name / f"{name}.orig")
        print(f"| {name} |", *(f"{figure:,} |" for figure in (original, *figures)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
