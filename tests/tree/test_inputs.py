"""Alignments and trees as people have them, and files that are neither."""

import json
from pathlib import Path

import pytest

OTHERS = {
    "NEXUS": "#NEXUS\nbegin data;\nmatrix\na ACGT\nb ACGA\n;\nend;\n",
    "Clustal": "CLUSTAL W (1.83) multiple sequence alignment\n\na   ACGT\nb   ACGA\n",
    "A3M": ">a\nMKVLAAGIWMKV\n>b\nMKVaaLAAGIWMKv-\n",
    "VCF": "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\n1\t5\t.\tA\tG\n",
    "allele profiles": "FILE\tl1\tl2\ns1\t1\tLNF\ns2\t1\t2\n",
    "are allele profiles": "#Name\tST\tl1\n73\t29428\t34\n72\t29426\t-1\n",
    "table of alleles": "isolate,l1,l2\ns1,1,4\ns2,1,2\n",
    "numbered characters": ">a\n0101100\n>b\n01?1101\n",
    "write 0 as A": "2 7\na 0101100\nb 0101101\n",
    "one pair a line": "a\tb\t0.1\t0\t9/1000\na\tc\t0.2\t0\t9/1000\n",
}


@pytest.mark.parametrize("cause", OTHERS)
def test_other_formats_are_refused_by_name(inquest, cause):
    Path("in").write_text(OTHERS[cause])
    assert cause in inquest("tree", "in", status=2).stderr


def test_a_matrix_may_have_the_corner_of_allele_profiles(inquest):
    Path("in").write_text("FILE\ta\tb\tc\na\t0\t2\t3\nb\t2\t0\t3\nc\t3\t3\t0\n")
    assert "c:2" in inquest("tree", "in").stdout


def test_a_heterozygote_lies_between_its_parents(inquest):
    rows = {"homA": "A" * 10, "homG": "G" * 10, "het": "R" * 10}
    Path("in").write_text("".join(f">{name}\n{row}{'C' * 10}\n" for name, row in rows.items()))
    tree = json.loads(inquest("tree", "in", "--model", "p", "--format", "json").stdout)
    lengths = dict(zip(tree["name"], tree["length"], strict=True))
    assert lengths == {None: 0, "homA": 0.25, "homG": 0.25, "het": 0}
