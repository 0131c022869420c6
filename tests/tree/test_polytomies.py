"""The default learner where very many branches meet."""

import json
import random
from pathlib import Path

import pytest


def mutate(sequence, changes, rng):
    changed = sequence.copy()
    for site in rng.sample(range(len(sequence)), changes):
        changed[site] = rng.choice("ACGT".replace(sequence[site], ""))
    return changed


def learn(inquest, rows):
    """The tree, and the questions for each sequence."""
    Path("in.fa").write_text("".join(f">{i}\n{''.join(row)}\n" for i, row in enumerate(rows)))
    done = inquest("tree", "in.fa", "--format", "json", "--report", "report")
    return json.loads(done.stdout), json.loads(Path("report").read_text())["questions"] / len(rows)


@pytest.mark.parametrize("seed", range(3))
def test_a_star_costs_few_questions_and_keeps_its_height(inquest, seed):
    rng = random.Random(seed)
    ancestor = rng.choices("ACGT", k=1000)
    tree, questions = learn(inquest, [mutate(ancestor, 8, rng) for _ in range(3000)])
    assert questions < 100
    depths = [0]
    for parent, length in zip(tree["parent"][1:], tree["length"][1:], strict=True):
        depths.append(depths[parent] + length)
    heights = sorted(depth for depth, name in zip(depths, tree["name"], strict=True) if name)
    assert heights[len(heights) // 2] < 0.012


def test_groups_come_in_few_pieces_among_the_rays_of_a_star(inquest):
    rng = random.Random(1)
    ancestor = rng.choices("ACGT", k=1000)
    founders = [mutate(ancestor, 20, rng) for _ in range(5)]
    rows = [mutate(founders[i // 60] if i < 300 else ancestor, 8, rng) for i in range(2000)]
    tree, _ = learn(inquest, rows)
    group_of = [{min(int(name) // 60, 5)} if name else set() for name in tree["name"]]
    for node in range(len(group_of) - 1, 0, -1):
        group_of[tree["parent"][node]] |= group_of[node]
    pieces = sum(
        len(groups) == 1 and groups != {5} and groups != group_of[parent]
        for groups, parent in zip(group_of[1:], tree["parent"][1:], strict=True)
    )
    assert 5 <= pieces <= 12
