"""Trees of sequences that are not aligned, as a user meets them."""

import json
import random
import re
from pathlib import Path

import dendropy
import pytest

BASES, RESIDUES = "ACGT", "ARNDCQEGHILKMFPSTWYV"
UNALIGNED, ALIGNED = "read as unaligned", "read as an alignment"


def draw(size, seed=0, alphabet=BASES):
    return "".join(random.Random(seed).choices(alphabet, k=size))


def mutate(sequence, count, seed, alphabet=BASES):
    rng, letters = random.Random(seed), list(sequence)
    for site in rng.sample(range(len(sequence)), count):
        letters[site] = rng.choice(alphabet.replace(letters[site], ""))
    return "".join(letters)


def reverse(sequence):
    return sequence[::-1].translate(str.maketrans("ACGT", "TGCA"))


def save(sequences):
    Path("in.fa").write_text("".join(f">s{i}\n{row}\n" for i, row in enumerate(sequences)))
    return "in.fa"


def path_length(newick, first="s0", second="s1"):
    tree = dendropy.Tree.get(data=newick, schema="newick")
    taxa = map(tree.taxon_namespace.get_taxon, (first, second))
    return tree.phylogenetic_distance_matrix()(*taxa)


GENE, LONG = draw(1000), draw(60_000)
COUSIN = mutate(GENE, 50, 1)
DOMAIN = draw(200, 1, RESIDUES)
HOMOLOGUE = mutate(DOMAIN, 20, 1, RESIDUES)
OTHERS = [draw(150, seed, RESIDUES) for seed in range(2, 6)]
PAIRS = {
    "changes": (GENE, COUSIN, 0.05),
    "last base": (GENE, GENE[:-1] + mutate(GENE[-1], 1, 1), 0.001),
    "shorter at the end": (GENE, GENE[:-2], 0),
    "shorter at the start": (GENE, GENE[2:], 0),
    "one gap": (GENE, GENE[:500] + GENE[530:], 1 / 971),
    "intron": (GENE, GENE[:500] + draw(5000, 1) + GENE[500:], 1 / 1001),
    "reversed": (GENE, reverse(COUSIN), 0.05),
    "small RNA letters": (GENE, COUSIN.replace("T", "U").lower(), 0.05),
    "unknown": (GENE, GENE[:300] + "N" * 200 + mutate(GENE[500:], 8, 1), 0.01),
    "fragment": (GENE, reverse(mutate(GENE[600:800], 10, 1)), 0.05),
    "overlap": (GENE[:600], mutate(GENE[400:600], 10, 1) + GENE[600:], 0.05),
    "viruses": (LONG, mutate(LONG, 600, 1)[100:], 0.01),
    "shuffled domains": (OTHERS[0] + DOMAIN, HOMOLOGUE + OTHERS[1], 0.1),
    "inner domain": (
        DOMAIN[:100] + OTHERS[0] + DOMAIN[100:],
        HOMOLOGUE[:100] + OTHERS[1] + HOMOLOGUE[100:],
        0.105,
    ),
}


@pytest.mark.parametrize("case", PAIRS)
def test_a_distance_counts_the_changes_in_what_is_shared(inquest, case):
    *pair, expected = PAIRS[case]
    done = inquest("tree", save(pair), "--unaligned", "--model", "p")
    assert path_length(done.stdout) == pytest.approx(expected, rel=0.15)


def test_other_domains_at_both_ends_add_little(inquest):
    """Counting them would give 0.6. An alignment may run on into them for a while, by chance."""
    lengths = []
    for seed in range(10, 50, 4):
        w, x, y, z = (draw(150, seed + i, RESIDUES) for i in range(4))
        pair = save([w + DOMAIN + x, y + HOMOLOGUE + z])
        lengths.append(path_length(inquest("tree", pair, "--unaligned", "--model", "p").stdout))
    assert sorted(lengths)[5] < 0.15 and max(lengths) < 0.4


def family(size=300, changes=20, count=8):
    return [mutate(GENE[:size], changes, seed) for seed in range(count)]


def but_one(change):
    rows = family()
    rows[5] = change(rows[5])
    return rows


FILES = {
    "ragged": (but_one(lambda row: row[:-1]), UNALIGNED),
    "trimmed": ([row[:250] for row in but_one(lambda row: row[:150] + row[152:])], UNALIGNED),
    "padded": (but_one(lambda row: row[:150] + row[152:] + "--"), UNALIGNED),
    "one reversed": (but_one(reverse), UNALIGNED),
    "proteins with stops": ([DOMAIN + "*", HOMOLOGUE[5:] + "*", DOMAIN[9:]], UNALIGNED),
    "an inner stop": (
        [DOMAIN[:50] + "*" + DOMAIN[50:], *(DOMAIN[i:] for i in range(9))],
        UNALIGNED,
    ),
    "without gaps": (family(), ALIGNED),
    "distant, without gaps": (family(1000, 350, 100), ALIGNED),
    "repeats": ([mutate(GENE[:50] * 8, 80, seed) for seed in range(100)], ALIGNED),
    "fragments": (but_one(lambda row: "-" * 150 + row[150:]), ALIGNED),
    "gaps": (but_one(lambda row: row[:150] + "--" + row[152:]), ALIGNED),
}


@pytest.mark.parametrize("case", FILES)
def test_the_closing_line_says_how_the_file_was_read(inquest, case):
    rows, words = FILES[case]
    assert words in inquest("tree", save(rows)).stderr


def test_options_override_the_reading(library, inquest):
    assert ALIGNED in inquest("tree", save(FILES["trimmed"][0]), "--aligned").stderr
    assert "alignment" in library.tree_from_file("in.fa", aligned=True).summary
    inquest("tree", save(FILES["gaps"][0]), "--unaligned", "--report", "report.json")
    assert "unaligned nucleotide" in json.dumps(json.loads(Path("report.json").read_text()))
    assert "unaligned" in library.tree_from_file("in.fa", aligned=False).summary
    assert "not both" in inquest("tree", "in.fa", "--aligned", "--unaligned", status=2).stderr
    assert "not aligned" in inquest("tree", save(FILES["ragged"][0]), "--aligned", status=2).stderr
    Path("in.csv").write_text(",a,b\na,0,1\nb,1,0\n")
    assert "a matrix" in inquest("tree", "in.csv", "--unaligned", status=2).stderr


def test_a_broken_alignment_is_refused(inquest):
    rows = FILES["gaps"][0]
    said = inquest("tree", save([*rows, rows[0][:100]]), status=2).stderr
    assert "in.fa:17:" in said and "--unaligned" in said


def test_genomes_in_one_file_are_refused(inquest):
    assert "one file each" in inquest("tree", save([LONG * 18, LONG]), status=2).stderr


def test_a_stranger_is_named(inquest):
    said = inquest("tree", save([*family(), draw(310, 9)])).stderr
    assert "saturated" in said and re.search(r"\bs8\b", said)


def test_a_shared_tail_makes_no_relative(inquest):
    rows = [row + "A" * 40 for row in [*family(1000), draw(1010, 9)]]
    assert "the place of s8" in inquest("tree", save(rows)).stderr


def test_a_fragment_beyond_the_end_of_a_gene_is_not_saturated(inquest):
    rows = family(1000)
    said = inquest("tree", save([*rows[2:], rows[0][:800], rows[1][850:]])).stderr
    assert "1 pair without an answer" in said and "saturated" not in said


SYNONYMS = [
    ["TTA", "TTG", "CTT", "CTC"],
    ["TCA", "TCG", "AGT", "AGC"],
    ["AGA", "AGG", "CGT", "CGC"],
]
CODONS = [a + b + c for a in BASES for b in BASES for c in BASES]
SENSE = [codon for codon in CODONS if codon not in ("TAA", "TAG", "TGA")]


@pytest.mark.parametrize("turn", [str, reverse, lambda gene: gene[1:]])
def test_distant_genes_are_aligned_by_their_proteins(inquest, turn):
    """They share two fifths of their amino acids, but hardly more bases than chance gives."""
    rng, first, second = random.Random(1), [], []
    for _ in range(300):
        synonyms = rng.choice(SYNONYMS)
        is_kept = rng.random() < 0.4
        first.append(rng.choice(synonyms[:2] if is_kept else SENSE))
        second.append(rng.choice(synonyms[2:] if is_kept else SENSE))
    del first[100:103]
    pair = save(["".join(first), turn("".join(second))])
    del second[100:103]
    changes = sum(x != y for x, y in zip("".join(first), "".join(second), strict=True))
    done = inquest("tree", pair, "--model", "p")
    assert path_length(done.stdout) == pytest.approx(changes / (3 * len(first)), abs=0.02)


def test_fragments_and_reverse_strands_join_their_relatives(inquest):
    parents = family(1000, 60, 6)
    rows = [mutate(parent, 5, 9) for parent in parents]
    rows += [parent[140 * i :][:300] for i, parent in enumerate(parents)]
    rows[::3] = map(reverse, rows[::3])
    done = inquest("tree", save(rows))
    assert "saturated" not in done.stderr
    for i in range(6):
        assert path_length(done.stdout, f"s{i}", f"s{i + 6}") < 0.06  # others are at 0.1
