"""Small groups among the many branches of a star, as in an outbreak from one source."""

import json
import random

import pytest

GROUPS, SITES = 500, 6000


def as_fasta(rows):
    return "".join(f">{name}\n{''.join(row)}\n" for name, row in rows.items())


def as_either_strand(rows):
    complement = str.maketrans("ACGT", "TGCA")
    return as_fasta(
        {
            name: "".join(row)[::-1].translate(complement) if name.endswith("a") else row
            for name, row in rows.items()
        }
    )


def as_profiles(rows):
    alleles = str.maketrans("ACGT", "1234")
    table = [["FILE", *(f"locus{i}" for i in range(SITES))]]
    table += [[name, *"".join(row).translate(alleles)] for name, row in rows.items()]
    return "".join("\t".join(row) + "\n" for row in table)


@pytest.mark.parametrize("spell", [as_fasta, as_either_strand, as_profiles])
def test_relatives_find_each_other(inquest, spell):
    rng = random.Random(1)

    def mutated(row, changes):
        row = row.copy()
        for site in rng.sample(range(SITES), changes):
            row[site] = rng.choice("ACGT".replace(row[site], ""))
        return row

    source, rows = rng.choices("ACGT", k=SITES), {}
    for group in range(GROUPS):
        founder = mutated(source, 3)
        rows |= {f"{group}{twin}": mutated(founder, 2) for twin in "ab"}
    tree = json.loads(inquest("tree", "-", "--format", "json", input=spell(rows)).stdout)
    parent = dict(zip(tree["name"], tree["parent"], strict=True))
    assert sum(parent[f"{group}a"] == parent[f"{group}b"] for group in range(GROUPS)) > 0.9 * GROUPS
