"""How much sooner 8 jobs finish than one, on the files of cvise.py and a test that sleeps.

Usage: jobs.py PROGRAM FOLDER SECONDS [CASE...]

With 0 seconds, the rounds tell the gain on a machine that has a core for each job.
"""

import json
import subprocess
import sys
from pathlib import Path

from cvise import CASES, prepare, size


def measure(program, folder, name, seconds, jobs):
    prepare(folder, name)
    script = folder / "test.sh"
    script.write_text(script.read_text().replace("\n", f"\nsleep {seconds}\n", 1))
    options = ["-j", str(jobs), "-o", "small", "--report", "report.json", "--invert"]
    command = [program, "reduce", name, *options, "--", script]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    report = json.loads((folder / "report.json").read_text())
    return size(folder / "small"), report["rounds"], report["seconds"]


def main(program, folder, seconds, *names):
    print("| File | Left, 1 job | 8 jobs | Rounds, 1 job | 8 jobs | Seconds, 1 job | 8 jobs |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in names or CASES:
        place = Path(folder).resolve() / "jobs" / name
        runs = [measure(Path(program).resolve(), place, name, seconds, jobs) for jobs in (1, 8)]
        print(
            f"| {name} |", *(f"{a:.0f} | {b:.0f} |" for a, b in zip(*runs, strict=True)), flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
