"""`inquest tree`, with DendroPy as the outside reader."""

import gzip
import itertools
import json
import random
import shutil
import subprocess
from pathlib import Path

import dendropy
import pytest

KNOWN = "((a:1,b:2):0.5,(c:0,d:1.25,e:3):2,f:4);"
FASTA = ">a\nACGTACGTAA\n>b\nACGTACGTAC\n>c\nACGTTCGAAC\n>d\nACCTTCGAAC\n"


def write(name, text):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def parse(newick):
    return dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True)


def names(newick):
    return sorted(leaf.taxon.label for leaf in parse(newick).leaf_node_iter())


def distances(newick):
    tree = parse(newick)
    matrix = tree.phylogenetic_distance_matrix()
    pairs = itertools.permutations(tree.taxon_namespace, 2)
    return {(a.label, b.label): matrix(a, b) for a, b in pairs}


def as_csv(pairs, change=lambda distance: distance):
    items = sorted({a for a, _ in pairs})
    rows = [[a, *(str(change(pairs.get((a, b), 0))) for b in items)] for a in items]
    return "".join(",".join(row) + "\n" for row in [["", *items], *rows])


def root_sides(newick):
    children = parse(newick).seed_node.child_nodes()
    return sorted("".join(sorted(n.taxon.label for n in c.leaf_iter())) for c in children)


@pytest.mark.parametrize("method", ["exact", "longest-path"])
def test_exact_distances_give_the_tree_back(inquest, method):
    done = inquest("tree", "--method", method, "--simulate", write("known.nwk", KNOWN))
    assert distances(done.stdout) == pytest.approx(distances(KNOWN))
    assert "spare pair" in done.stderr


def test_a_matrix_is_checked_whole(inquest):
    pairs = distances(KNOWN)
    assert "whole matrix" in inquest("tree", "--exact", write("m", as_csv(pairs))).stderr
    pairs["a", "e"] = pairs["e", "a"] = 6
    done = inquest("tree", "--exact", write("m", as_csv(pairs)), "--report", "r.json", status=3)
    witness = json.loads(Path("r.json").read_text())["witness"]
    assert {"a", "e"} < set(witness) and ", ".join(witness) in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("seed", range(6))
def test_exact_distances_need_no_far_pairs(inquest, seed):
    rng = random.Random(1)
    place = {f"t{i}": (rng.uniform(0, 100), rng.random()) for i in range(30)}
    pairs = {
        (a, b): abs(place[a][0] - place[b][0]) + place[a][1] + place[b][1]
        for a, b in itertools.permutations(place, 2)
    }
    write("m.csv", as_csv(pairs, lambda distance: distance if distance < 45 else "NA"))
    done = inquest("tree", "--exact", "m.csv", "--seed", seed)
    assert "fits the whole matrix" in done.stderr and "guess" not in done.stderr
    assert distances(done.stdout) == pytest.approx(pairs)


@pytest.mark.parametrize(("method", "too_far"), [("exact", "NA"), ("noisy", "NA"), ("noisy", 1)])
def test_an_item_too_far_from_all_is_named(inquest, method, too_far):
    pairs = {pair: distance / 100 for pair, distance in distances(KNOWN).items()}
    for name in names(KNOWN):
        pairs[name, "lone"] = pairs["lone", name] = too_far
    done = inquest("tree", "--method", method, write("m.csv", as_csv(pairs)), "--report", "r.json")
    assert "place of lone\n" in done.stderr and "1 item placed only by guess" in done.stderr
    assert "6 pairs saturated" in done.stderr
    assert json.loads(Path("r.json").read_text())["guessed_items"] == ["lone"]

    pairs |= {(a, "copy"): far for (a, b), far in pairs.items() if b == "lone"}
    pairs |= {("copy", a): far for (a, b), far in pairs.items() if b == "copy"}
    inquest("tree", "--method", method, write("m.csv", as_csv(pairs)), "--report", "r.json")
    assert sorted(json.loads(Path("r.json").read_text())["guessed_items"]) == ["copy", "lone"]


@pytest.mark.parametrize("method", ["exact", "noisy"])
def test_groups_without_a_distance_between_them_are_counted(inquest, method):
    near = distances(KNOWN)
    pairs = near | {(a.upper(), b.upper()): distance for (a, b), distance in near.items()}
    for a, b in itertools.product(names(KNOWN), repeat=2):
        pairs[a, b.upper()] = pairs[b.upper(), a] = "NA"
    done = inquest("tree", "--method", method, write("m.csv", as_csv(pairs)))
    assert "2 groups with no measured distance between them" in done.stderr


@pytest.mark.parametrize("method", ["exact", "noisy"])
def test_similarities(inquest, method):
    write("m.csv", as_csv(distances(KNOWN), lambda distance: 100 - distance))
    done = inquest("tree", "m.csv", "--method", method, "--similarity", 100)
    assert distances(done.stdout) == pytest.approx(distances(KNOWN), abs=0.01)
    assert "--similarity" in inquest("tree", "m.csv", "--method", method, status=2).stderr
    done = inquest("tree", "m.csv", "--method", method, "--similarity", 1, status=2)
    assert "above the greatest" in done.stderr


def test_names_come_back_whatever_they_hold(inquest):
    items = ["a_b", "a b", "it's", "'q'", "((", "x,y);", "[c]", "p:1", "007", "1e5", "é猫"]
    star = ["sh", "-c", '[ "$0" = "$1" ] && echo 0 || echo 2', "{1}", "{2}"]
    done = inquest("tree", write("items", "\n".join(items)), "--exact", "--", *star)
    assert names(done.stdout) == sorted(items)
    assert names(inquest("tree", "--simulate", write("t", done.stdout)).stdout) == sorted(items)


@pytest.mark.parametrize("method", ["exact", "longest-path", "noisy"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_one_two_or_three_taxa(inquest, method, size):
    write("few.fa", "".join(FASTA.splitlines(keepends=True)[: 2 * size]))
    done = inquest("tree", "few.fa", "--method", method, "--model", "p", "--midpoint")
    assert names(done.stdout) == list("abc"[:size])
    assert size == 1 or distances(done.stdout)["a", "b"] == pytest.approx(0.1, abs=1e-4)


def test_fasta_names_are_first_words_unless_those_collide(inquest):
    text = "> Homo sapiens 1\nACGT\n>Pan\ttroglodytes\nACGA\n>Mus\nACTA\n"
    assert names(inquest("tree", write("a.fa", text)).stdout) == ["Homo", "Mus", "Pan"]
    done = inquest("tree", write("a.fa", text + ">Homo sapiens 2\nACGT\n"))
    assert names(done.stdout) == ["Homo sapiens 1", "Homo sapiens 2", "Mus", "Pan troglodytes"]


def test_the_summary_starts_with_the_result(inquest):
    assert inquest("tree", write("a.fa", FASTA)).stderr.startswith("inquest: a tree of ")
    ladder = "(" * 1999 + "x:1" + "".join(f",x{i}:1):1" for i in range(1999)) + ";"
    done = inquest("tree", "--exact", "--simulate", write("ladder.nwk", ladder))
    assert done.stderr.startswith("inquest: a tree of 2,000 items")


def test_identical_sequences_are_at_length_zero(inquest):
    done = inquest("tree", write("a.fa", FASTA + ">e\nacguucgaac\n"))
    assert distances(done.stdout)["c", "e"] == 0


def test_unmeasurable_pairs_are_counted_and_no_taxon_is_dropped(inquest):
    odd = ">left\nACGTA-----\n>right\n-----CGTAC\n>far\nCATGCATCGG\n>blank\n----------\n"
    done = inquest("tree", write("a.fa", FASTA + odd))
    assert len(names(done.stdout)) == 8
    assert "saturated" in done.stderr and "without a shared column" in done.stderr


def test_rooting(inquest):
    run = ["tree", "--exact", "--simulate", write("known.nwk", KNOWN)]
    assert len(root_sides(inquest(*run).stdout)) > 2
    assert root_sides(inquest(*run, "--midpoint").stdout) == ["abf", "cde"]
    assert root_sides(inquest(*run, "--outgroup", "f").stdout) == ["abcde", "f"]
    assert root_sides(inquest(*run, "--outgroup=a", "--outgroup=b").stdout) == ["ab", "cdef"]
    assert "wrong side" in inquest(*run, "--outgroup=a", "--outgroup=e").stderr
    assert "'z'" in inquest(*run, "--outgroup", "z", status=2).stderr


@pytest.mark.parametrize("outgroup", ["cd", "ce", "abfc", "abfe", "fcde"])
@pytest.mark.parametrize("seed", range(4))
def test_an_outgroup_may_be_some_branches_of_a_node(inquest, outgroup, seed):
    run = ["tree", "--exact", "--simulate", write("known.nwk", KNOWN), "--seed", seed]
    done = inquest(*run, *(f"--outgroup={name}" for name in outgroup))
    assert "".join(sorted(outgroup)) in root_sides(done.stdout)
    assert distances(done.stdout) == pytest.approx(distances(KNOWN))
    assert "wrong side" not in done.stderr


def test_adding_keeps_the_root(inquest):
    run = ["tree", "--exact", "--simulate", write("known.nwk", KNOWN), "--add-to", "old.nwk"]
    write("old.nwk", "((a:1,b:2):0.25,(d:3.25,f:4):0.25);")
    done = inquest(*run)
    assert distances(done.stdout) == pytest.approx(distances(KNOWN))
    assert root_sides(done.stdout) == ["ab", "cdef"]
    assert "and the old tree are exact" in done.stderr
    write("old.nwk", "((a:1,d:2):1,b:3,f:4);")
    inquest(*run, status=3)
    write("old.nwk", "(a:1,b:2,stranger:3);")
    assert "'stranger'" in inquest(*run, status=2).stderr


def test_a_spent_budget_still_gives_every_taxon(inquest):
    done = inquest("tree", "--exact", "--simulate", write("k", KNOWN), "--budget", 4, status=4)
    assert names(done.stdout) == list("abcdef")
    assert "only by guess" in done.stderr


def test_json_and_gzip_on_standard_input(program):
    command = [program, "tree", "-", "-o", "t.json"]
    subprocess.run(command, input=gzip.compress(FASTA.encode()), check=True)
    tree = json.loads(Path("t.json").read_text())
    assert sorted(filter(None, tree["name"])) == list("abcd")
    assert all(parent < node for node, parent in enumerate(tree["parent"]))
    assert tree["support"] == [None] * len(tree["length"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FASTA + ">e\nAC-GT\n", ["in:9:", "--unaligned"]),
        (FASTA + FASTA, ["in:9:", "rename"]),
        (gzip.compress(FASTA.encode())[:-9], ["in:", "cut off", "again"]),
        ("3\na\nb 1\nc -1 2\n", ["in:4:", "negative", "write 0"]),
        (",a,b\na,0,1\nb,5,0\n", ["in:3:", "not symmetric", "average"]),
        ("a.fna\nb.fna\n", ["in:1:", "black box"]),
        (KNOWN, ["in:1:", "--simulate"]),
    ],
    ids=["ragged", "duplicate", "cut", "negative", "asymmetric", "items", "newick"],
)
def test_bad_input_loses_nothing(inquest, text, words):
    done = inquest("tree", write("in", text), "-o", write("out.nwk", "old"), status=2)
    assert all(word in done.stderr for word in words), done.stderr
    assert Path("out.nwk").read_text() == "old"


def test_an_alignment_is_not_taken_for_a_list_of_items(inquest):
    done = inquest("tree", write("a.fa", FASTA), "--", "sh", "-c", "echo 1", status=2)
    assert "alignment" in done.stderr


@pytest.mark.skipif(not shutil.which("mash"), reason="needs mash")
def test_mash(inquest):
    rng = random.Random(1)
    genomes = {"": rng.choices("ACGT", k=20000)}
    for _ in range(3):
        genomes = {
            name + side: [rng.choice("ACGT") if rng.random() < 0.015 else base for base in bases]
            for name, bases in genomes.items()
            for side in "ab"
        }
    files = [write(name, f">{name}\n{''.join(bases)}\n") for name, bases in genomes.items()]
    write("genomes.txt", "\n".join(files))
    write("m", subprocess.run(["mash", "triangle", *files], capture_output=True).stdout)
    for run in ["genomes.txt", "-j2", "--field", 3, "--", "mash", "dist", "{1}", "{2}"], ["m"]:
        found = distances(inquest("tree", *run).stdout)
        for name in files:
            nearest = sorted(set(files) - {name}, key=lambda other, a=name: found[a, other])
            assert nearest[0][:2] == name[:2] and nearest[2][0] == name[0]


def test_the_demo(program, root):
    subprocess.run([root / "examples/tree/demo.sh", program, "."], check=True)
    assert Path("genes.nwk").read_text().count(",") == 4999


REAL = {
    "aln/16S_E_ALL_rna.fa.gz": 1935,
    "aln/PF15224_protein.fa": 41,
    "aln/adeno_fiber_duplicates_protein.fa.gz": 726,
    "aln/hummingbird_nd2.fa.gz": 164,
    "aln/pythonidae.phy": 33,
    "dist/adeno_fiber_lower.csv.gz": 242,
    "dist/adeno_fiber_square.csv.gz": 242,
    "dist/hiv1.csv.gz": 193,
    "dist/laurasiatherian_ml.csv": 47,
    "dist/mp100.phy": 100,
    "odd/bp_globins45.ali": 45,
    "odd/bp_horses.phy": 10,
    "odd/bp_interlaced.phy": 3,
    "odd/bp_sequential.phy": 3,
    "odd/phylip_dm_good_simple_strict_square.dist": 4,
    "odd/phylip_dm_simple_lt.dist": 4,
    "odd/phylip_dm_valid_lt.dist": 14,
    "odd/phylip_dm_valid_sq.dist": 5,
}


@pytest.mark.parametrize("name", REAL)
def test_real_files(inquest, data, name):
    tree = json.loads(inquest("tree", data / "trees" / name, "--format", "json").stdout)
    assert len(set(filter(None, tree["name"]))) == REAL[name]
    assert min(tree["length"]) >= 0


@pytest.mark.parametrize("name", ["nu_apos", "nu_HRV.bs", "nu_catarrhini_mult", "nu_edged_root"])
def test_real_trees(inquest, data, name):
    path = data / "trees" / "odd" / f"{name}.nwk"
    known = parse(path.read_text())
    for edge in known.edges():
        edge.length = 1 if edge.length is None else edge.length
    found = distances(inquest("tree", "--exact", "--simulate", path).stdout)
    assert found == pytest.approx(distances(known.as_string("newick")))
