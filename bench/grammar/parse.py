"""Time and memory of `inquest grammar parse` on one large graph. Usage: parse.py INQUEST"""

import os
import random
import sys
import tempfile
from pathlib import Path

GRAMMAR = """\
start S
S[]     -> want(boy(?x), Act[?x])
Act[?x] -> go(?x)
Act[?x] -> run(?x)
Act[?x] -> try(?x, Act[?x])
Act[?x] -> tell(?x, girl(?y), Act[?y])
Act[?x] -> and(Act[?x], Act[?x])
Act[?x] -> Act[?x] & Act[?x]
"""
REPEATS = 7


def deep(edges):
    yield from ["try(?x, "] * (edges - 1)
    yield "go(?x)" + ")" * (edges - 1)


def wide(edges):
    yield from ["go(?x) & "] * (edges - 1)
    yield "go(?x)"


def reentrant(edges):
    """Half as deep, with a new shared leaf at each level."""
    leaf = "?x"
    for level in range(edges // 2):
        yield f"tell({leaf}, girl(?y{level}), "
        leaf = f"?y{level}"
    yield f"go({leaf})" + ")" * (edges // 2)


def bushy(edges):
    chance, work = random.Random(1), [edges]
    while work:
        size = work.pop()
        if isinstance(size, str):
            yield size
        elif size == 1:
            yield chance.choice(["go(?x)", "run(?x)"])
        elif size == 2:
            work += [")", 1, "try(?x, "]
        else:
            left = chance.randint(1, size - 2)
            work += chance.choice(
                [[")", size - 1 - left, ", ", left, "and("], [size - left, " & ", left]]
            )


def measure(*command):
    """CPU seconds and peak megabytes."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    _, status, usage = os.wait4(
        os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0
    )
    if status:
        sys.exit("the graph was not accepted")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(inquest, folder):
    (folder / "grammar").write_text(GRAMMAR)
    print(
        "| Graph | 100,000 edges | 1,000,000 edges | Growth | Peak memory |\n|---|---|---|---|---|"
    )
    for shape in deep, wide, reentrant, bushy:
        commands = []
        for edges in 10**5, 10**6:
            with open(folder / str(edges), "w") as file:
                file.write("want(boy(?x), ")
                file.writelines(shape(edges - 2))
                file.write(")\n")
            commands.append([inquest, "grammar", "parse", folder / "grammar", file.name])
        runs = [[measure(*command) for command in commands] for _ in range(REPEATS)]
        (small, _), (large, memory) = map(min, zip(*runs, strict=True))
        times = f"{small:.3f} s | {large:.2f} s | {large / small:.1f}"
        print(f"| {shape.__name__} | {times} | {memory:.0f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
