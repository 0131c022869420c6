"""Runs `git bisect` and `inquest bisect` on the same histories and tests, and prints a table.

Usage: git.py PROGRAM [TRIALS [SEED]]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

COMMITS = 1000

# Takes the log, the culprit, and the percentage of failures that hide.
TEST = """
echo >>"$1"
git merge-base --is-ancestor "$2" HEAD || exit 0
[ $(($(od -An -N2 -tu2 /dev/urandom) % 100)) -lt "$3" ]
"""


def run(*command: str, text: str | None = None) -> str:
    return subprocess.run(command, input=text, text=True, capture_output=True).stdout


def draw_history(rng: random.Random, forks: float) -> list[list[int]]:
    """Each commit's parents. Branches fork from any other, and are merged into the first."""
    parents: list[list[int]] = [[]]
    tips = [0]
    while len(parents) + len(tips) <= COMMITS or tips[1:]:
        is_ending = len(parents) + len(tips) > COMMITS
        branch = rng.randrange(len(tips))
        if tips[1:] and (is_ending or rng.random() < forks * len(tips) / 5):
            parents.append([tips[0], tips.pop(max(branch, 1))])
            branch = 0
        else:
            parents.append([tips[branch]])
            if rng.random() < forks:
                branch = len(tips)
                tips.append(0)
        tips[branch] = len(parents) - 1
    return parents


def make_repository(parents: list[list[int]]) -> list[str]:
    """In the working directory. Returns the hashes, with the oldest first."""
    lines = []
    for number, own in enumerate(parents):
        lines += ["commit refs/heads/main", f"mark :{number + 1}"]
        lines += [f"committer bench <bench@example.org> {10**9 + number} +0000", "data 0"]
        lines += [
            f"{word} :{parent + 1}" for word, parent in zip(("from", "merge"), own, strict=False)
        ]
    run("git", "init", "-b", "main")
    run("git", "fast-import", text="\n".join(lines) + "\n")
    return run("git", "rev-list", "--reverse", "main").split()


def bisect(tool: list[str], good: str, culprit: str, hidden: int) -> tuple[bool, int]:
    """Whether the tool names the culprit, and its runs. An empty tool is git bisect."""
    log = Path(".git/runs").resolve()
    log.write_text("")
    test = ["sh", "-c", TEST, "sh", str(log), culprit, str(hidden)]
    if tool:
        said = run(*tool, "--git", f"{good}..main", "--", *test)
    else:
        run("git", "bisect", "start", "main", good)
        said = run("git", "bisect", "run", *test)
        run("git", "bisect", "reset")
    return f"{culprit} is the first bad commit" in said, log.stat().st_size


def compare(title: str, program: str, commits: list[str], culprits: list[str], hidden: int) -> None:
    cells, costs = [], []
    for tool in ([], [program, "bisect", "--reliable"], [program, "bisect"]):
        ends = [bisect(tool, commits[0], culprit, hidden) for culprit in culprits]
        right, runs = zip(*ends, strict=True)
        cells.append(f"{sum(right)} right, {statistics.mean(runs):.1f} runs")
        costs.append(runs)
    excess = max(ours - theirs for theirs, ours in zip(costs[0], costs[1], strict=True))
    print(f"| {title} | {' | '.join(cells)} | {excess:+} |", flush=True)


def main(program: str, trials: str = "20", seed: str = "1") -> None:
    program, rng = os.path.abspath(program), random.Random(int(seed))
    print("| History | git bisect | `--reliable` | Default | Most runs over git, `--reliable` |")
    print("|---|--:|--:|--:|--:|")
    for title, forks, hidden in [
        ("a line", 0, 0),
        ("with merges", 0.1, 0),
        ("with merges; 30% of failures hide", 0.1, 30),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            commits = make_repository(draw_history(rng, forks))
            culprits = [commits[1], commits[-1], *rng.sample(commits[2:-1], int(trials) - 2)]
            compare(title, program, commits, culprits, hidden)
            os.chdir("/")


if __name__ == "__main__":
    main(*sys.argv[1:])
