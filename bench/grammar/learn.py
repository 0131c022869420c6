"""What `inquest grammar learn` asks of a teacher. Usage: learn.py INQUEST DATA"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = {
    "dfa/peterson2.dot": ["eager", "lazy", "table"],
    "dfa/pots2.dot.gz": ["eager", "lazy"],
    "timbuk/A0053.timbuk": ["auto", "eager", "lazy", "table"],
}


def main(inquest, data):
    def grammar(*arguments):
        return subprocess.run([inquest, "grammar", *arguments], capture_output=True, check=True)

    print("| Target | Method | Membership | Equivalence | Minimal |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report"
        for name, methods in RUNS.items():
            target = Path(data) / "grammars" / name
            minimal = grammar("minimize", target).stdout
            for method in methods:
                run = grammar("learn", "--simulate", target, "--method", method, "--report", report)
                cost = json.loads(report.read_text())
                members = cost["questions"] - cost["equivalences"]
                print(
                    f"| {target.name.split('.')[0]} | {method} | {members:,} "
                    f"| {cost['equivalences']:,} | {'yes' if run.stdout == minimal else 'NO'} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
