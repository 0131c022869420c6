"""Each kind of file that `inquest tree` reads, against distances counted by hand."""

import gzip
import itertools
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import dendropy
import pytest


def write(name, text):
    Path(name).write_text(text)
    return name


def distances(newick):
    """A tree of three leaves has exactly the distances that it was given."""
    tree = dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True)
    matrix = tree.phylogenetic_distance_matrix()
    pairs = itertools.combinations(sorted(tree.taxon_namespace, key=lambda t: t.label), 2)
    return [matrix(a, b) for a, b in pairs]


def read_as(inquest, text, *options):
    done = inquest("tree", "-", "--report", "report.json", *options, input=text)
    description = json.loads(Path("report.json").read_text())["read_as"]
    assert f"(read as {description})" in done.stderr
    return distances(done.stdout), description


def nexus(settings, matrix, block="data", size="ntax=3 nchar=8"):
    return (
        f"#NEXUS\nbegin {block};\ndimensions {size};\nformat {settings};\nmatrix\n{matrix};\nend;\n"
    )


def vcf(*sites, samples="a b c"):
    """A site is its ALT, its FILTER and its calls."""
    header = f"#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT {samples}\n"
    parts = (site.split(" ", 2) for site in sites)
    lines = [f"c 1 . A {alt} . {mark} . GT:DP {calls}\n" for alt, mark, calls in parts]
    return "##fileformat=VCFv4.2\n" + "".join([header, *lines]).replace(" ", "\t")


ALIGNMENTS = [
    nexus("datatype=dna", "a ACGTACGT\nb ACGTACGA\nc ACGAACGA\n"),
    nexus("DataType = DNA matchchar=.", "a ACGT ACGT [8]\nb .......A\nc ...A\n...A"),
    nexus("datatype=rna interleave", "a ACGU\nb ACGU\nc ACGA\n\n[x [y]\n]a ACGU\nb ACGA\nc ACGA\n"),
    nexus("datatype=dna interleave=no", "'a''s x' ACGTACGT b ACGTACGA c[omment] ACGAACGA"),
    "#nexus\n[a; b]\nBEGIN TAXA; DIMENSIONS NTAX=3; TAXLABELS a b c; END;\n"
    "BEGIN CHARACTERS; TITLE 'x;y'; DIMENSIONS NCHAR=8; FORMAT DATATYPE=DNA NOLABELS;\n"
    "MATRIX\nACGTACGT\nACGTACGA\nACGAACGA\n;\nENDBLOCK;\nBEGIN TREES; TREE t = (a,b,c); END;",
    "CLUSTAL W (1.83) multiple sequence alignment\n\na   ACGTACGT\nb   ACGTACGA\nc   ACGAACGA\n"
    "    *** *** \n",
    "MUSCLE (3.8) multiple sequence alignment\n\n\na ACGT 4\nb ACGT 4\nc ACGA 4\n  ***\n\n"
    "a ACGT\t8\nb ACGA\t8\nc ACGA\t8\n",
    "Kalign (2.0) alignment in ClustalW format\n\na ACGTACGT\nb ACGTACGA\nc ACGAACGA\n",
    ">a\nACGTACGT\n>b\nACGaaTACGA\n>c\nACGAACgGA\n",
    "#A3M#\n>ss_conf\n99887766\n>a x\nACGTACGT\n>b y\nACGaaTACGA\n>c\nACG..AACGA\n",
]


@pytest.mark.parametrize("text", ALIGNMENTS)
def test_alignments(inquest, text):
    found, description = read_as(inquest, text, "--model", "p")
    assert found == pytest.approx([1 / 8, 2 / 8, 1 / 8], abs=1e-5)
    assert "alignment of 8 nucleotide columns" in description


def test_a3m_by_its_name(inquest):
    write("x.a3m", "#9\t1\n>a\nMKVLAAGIW\n>b\nMKVaaLAAGIW\n>c\nMRV-AAGIF\n>d\nMRVLSAgGIF\n")
    assert "9 protein columns, without A3M's insertions" in inquest("tree", "x.a3m").stderr


@pytest.mark.parametrize("schema", ["nexus", "phylip"])
def test_what_dendropy_writes(inquest, schema):
    rng = random.Random(1)
    rows = {name: "".join(rng.choices("0011?", k=150)) for name in "abc"}
    matrix = dendropy.StandardCharacterMatrix.from_dict(rows)
    expected = []
    for a, b in itertools.combinations(rows.values(), 2):
        shared = [x != y for x, y in zip(a, b, strict=True) if "?" not in (x, y)]
        expected.append(150 * sum(shared) / len(shared))
    assert read_as(inquest, matrix.as_string(schema))[0] == pytest.approx(expected, rel=1e-4)


COUNTED = {
    "characters": [
        ">a\n0000\n>b\n0001\n>c\n0111\n",
        "3 4\na 0000\nb 0001\nc 0 1 2 1\n",
        nexus('symbols="0 1 x"', "a 0000\nb 000X\nc 011x\n", size="nchar=4"),
        ",g1,g2,g3,g4\na,0,0,0,0\nb,0,0,0,1\nc,0,1,1,1\n",
    ],
    "a matrix": [
        nexus("triangle=lower", "a 0\nb 1 0\nc 3 2 0\n", "distances", "ntax=3"),
        nexus("nodiagonal", "a\nb 1\nc 3 2\n", "distances", "ntax=3"),
        nexus("triangle=upper nodiagonal", "a 1 3\nb 2\nc\n", "distances", "ntax=3"),
        nexus("labels=left triangle=both", "[1] 'a' 0 1 3 b 1 0 2 c 3 2 0", "distances", "ntax=3"),
        "snp-dists 0.8.2\ta\tb\tc\na\t0\t1\t3\nb\t1\t0\t2\nc\t3\t2\t0\n",
    ],
    "a list of 3 pairs": [
        "a\tb\t1\t0\t9/1000\na\tc\t3\t0\t9/1000\nb\tc\t2\t0\t9/1000\n",
        "ID1,ID2,Distance\na,a,0\na,b,1\nb,a,1\nc,a,3\nc,b,2\n",
        "1 2 1.0\n1  3 3.0\n2 3 2.0\n",
        '"",Var1,Var2,value\n1,a,b,1\n2,a,c,3\n3,b,c,2\n',
        ",Var1,Var2,value\n0,7,8,1\n1,7,9,3\n2,8,9,2\n",
        "x\ty\td\n1\ta\tb\t1\n2\ta\tc\t3\n3\tb\tc\t2\n",
        "x,y,shared,distance\na,b,90,1\na,c,80,3\nb,c,70,2\n",
        "a;b;1,0\na;c;3,0\nb;c;2,0\n",
    ],
    "allele profiles of 4 loci": [
        "FILE\tw\tx\ty\tz\na\t1\t1\t1\t7\nb\t1\t1\t1\tINF-8\nc\t1\tINF-*1\t123456\t8\n",
        "#Name\tST\tw\tx\t#age\ty\tz\na\t1\t1\t1\t5\t1\t1\nb\t2\t1\t1\t6\t1\t2\nc\t3\t1\t2\t7\t2\t2\n",
        ",FILE,w,x,y,z\n0,101,1,1,1,1\n1,102,1,1,1,2\n2,103,1,2,2,2\n",
        "w\tx\ty\tz\na\t1\t1\t1\t1\nb\t1\t1\t1\t2\nc\t1\t2\t2\t2\n",
        "Sample ID;Complex Type;w;x;y;z;collection_date\n"
        "a;7;1;1;1;1;20240105\nb;8;1;1;1;2;20240106\nc;9;1;2;2;2;20240107\n",
        "sample,w,x,y,z\na,5,ab12ef99,3,4.0\nb,5,ab12ef99,3,70000\nc,5.0,ab12ef98,4,70000\n",
        "FILE\tw\tx\ty\tz\na\t1\t1\t1\t1\nFILE\tw\tx\ty\tz\nb\t1\t1\t1\t2\nc\t1\t2\t2\t2\n",
    ],
    "genotypes at 3 variable sites": [
        vcf("G PASS 0 1 1", "G . 0:5 0:5 1:5", "G,T PASS 1 1 2", "G low 0 1 0", "G . 1 1 1"),
        vcf("G . 0/0 1|1 1/1", "G . 0/0 0/0 1/1", "G,T,C . 0/1 1|0 2/3"),
    ],
}


@pytest.mark.parametrize(
    ("words", "text"), [(words, text) for words, texts in COUNTED.items() for text in texts]
)
def test_counted_distances(inquest, words, text):
    found, description = read_as(inquest, text)
    assert found == pytest.approx([1, 3, 2], abs=1e-4)
    assert words in description


@pytest.mark.parametrize(
    "code", ["LNF", "PLOT3", "NIPHEM", "ASM", "0", "-", "", "-1", "NA", "~3", "3?", "? (failed)"]
)
def test_missing_loci_are_left_out_and_the_count_is_scaled(inquest, code):
    text = f"FILE\tw\tx\ty\tz\na\t1\t1\t1\t1\nb\t1\t1\t2\t2\nc\t{code}\t2\t2\t1\n"
    assert read_as(inquest, text)[0] == pytest.approx([2, 8 / 3, 8 / 3], abs=1e-4)


def test_genotypes_against_a_plain_count(inquest):
    rng = random.Random(2)
    calls = ["0/0", "0/1", "1|0", "1/1", "0/2", "2/1", "2", "./.", "./1", "0/3"]
    sites = [rng.choices(calls[: rng.choice([4, 10])], k=3) for _ in range(400)]

    def alleles(call):
        both = [call[0], call[-1]]
        return None if {".", "3"} & set(both) else sorted(both)

    called = [[alleles(call) for call in site] for site in sites]
    variable = [site for site in called if len({tuple(call) for call in site if call}) > 1]
    expected = []
    for a, b in itertools.combinations(range(3), 2):
        shared = [(site[a], site[b]) for site in variable if site[a] and site[b]]
        unshared = sum(abs(x.count(n) - y.count(n)) / 4 for x, y in shared for n in "012")
        expected.append(unshared * len(variable) / len(shared))
    text = vcf(*("G,T,* . " + " ".join(site) for site in sites))
    assert read_as(inquest, text)[0] == pytest.approx(expected, rel=1e-4)


REFUSED = [
    (nexus("datatype=dna", "a ACGT\nb ACGT\nc ACGA\na ACGT\nb ACGA\nc ACGA\n"), "NCHAR"),
    (nexus("datatype=dna", "a ACGTACGT\nb ACGTACGA\n"), "NTAX gives 3"),
    (nexus("datatype=dna", "a ACGTACGT\nb ACGTACGA\nc ACGAACGA\n")[:-12], "cut off"),
    (nexus("gap=-", "a ACGTACGT\nb ACGTACGA\nc ACGAACGA\n"), "DATATYPE"),
    (nexus("datatype=continuous", ""), "continuous"),
    (nexus("datatype=dna transpose", ""), "transpose"),
    ("#NEXUS\nbegin trees; tree t = (a,b); end;\n", "Newick"),
    ("CLUSTAL W\n\n", "no sequences"),
    ("@M1:7:1101 1:N:0:1\nACGT\n+\nII,I\n@M1:7:1102 1:N:0:1\nACGA\n+\nIIII\n", "FASTQ"),
    ("##maf version=1\n", "MAF"),
    ("a,b,about 0.1\na,c,0.2\nb,c,0.2\n", "'about 0.1' is no number"),
    ("x,y,d\na,b,0.1\na,c,\nb,c,0.2\nb,d,0.2\n", ":3: a line needs two names"),
    ("CLUSTAL W\n\na ACGT\na ACGA\n", "already used"),
    (">a\n0101\n>b\n01A1\n", "neither a digit"),
    ("a\tb\t0.1\na\tc\t0.2\nb\ta\t0.9\n", "earlier line"),
    ("FILE\tx\ttown\na\t1\tOslo\nb\t2\tLund\n", "put # before"),
    ("FILE\tx\ty\na\t1\t1\nb\t2\n", "2 cells"),
    ("FILE\tx\ty\na\t1\t1\na\t2\t1\n", "'a' comes twice"),
    ("FILE\tx\ty\na\t1\t1\nFILE\ty\tx\nb\t2\t1\n", "header"),
    ("Gene\ta\tb\ng1\t1\t0\ng2\t1\t1\ng3\t0\t1\n", "transpose"),
    ("#GeneId\ta\tb\ng1\t1\t2\ng2\t1\t1\ng3\t3\t1\n", "transpose"),
    ("FILE\tEXC\tINF\tLNF\na\t90\t7\t3\nb\t95\t4\t1\n", "results_alleles.tsv"),
    ("a\tsaureus\t5\tarcC(1)\taroE(4)\nb\tsaureus\t8\tarcC(3)\taroE(3)\n", "--legacy"),
    (f"a,{'a1' * 16},{'b1' * 16}\nb,{'a2' * 16},{'b2' * 16}\n", "put a header"),
    ("FILE\tx\tx\na\t1\t1\nb\t2\t1\n", ":1: column 3 is headed 'x'"),
    ("FILE,w,x,y\na,LNF,1,1\nb,2,1,1\na,LNF,1,3\n", "'a' comes twice"),
    (vcf("G . 0", samples="a"), "1 sample"),
    (vcf("G . 0 1 2"), "genotype '2' of 'c'"),
    (vcf("G . 0 1 0/0/1"), "more than two alleles"),
    (vcf("G . 0 1"), "fewer columns"),
    (vcf("G low 0 1 1"), "PASS"),
    (vcf("G . ./. 1/1 1/1", "G . 1/1 ./. ./."), "merge -0"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_refusals_name_the_cause(inquest, text, cause):
    assert cause in inquest("tree", "-", input=text, status=2).stderr


def test_what_is_left_out_is_said(inquest):
    assert "1 site whose FILTER" in inquest("tree", "-", input=vcf("G . 0 1 1", "G q 1 0 0")).stderr
    assert (
        "no locus: ST"
        in inquest(
            "tree", "-", input=COUNTED["allele profiles of 4 loci"][1].replace("#age", "v")
        ).stderr
    )
    assert "1 pair is not listed" in inquest("tree", "-", input="a,b,0.1\na,c,0.2\n").stderr


def test_a_matrix_may_have_the_corner_of_allele_profiles(inquest):
    text = "FILE\ta\tb\tc\na\t0\t2\t3\nb\t2\t0\t3\nc\t3\t3\t0\n"
    assert read_as(inquest, text) == (pytest.approx([2, 3, 3]), "a matrix")


def test_a_heterozygote_lies_between_its_parents(inquest):
    rows = {"a": "A" * 10, "b": "R" * 10, "c": "G" * 10}
    text = "".join(f">{name}\n{row}{'C' * 10}\n" for name, row in rows.items())
    assert read_as(inquest, text, "--model", "p")[0] == pytest.approx([0.25, 0.5, 0.25])


def test_a_matrix_without_row_names_is_no_list_of_pairs(inquest):
    assert read_as(inquest, "a,b,c\n0,5,5\n5,0,2\n5,2,0\n") == (
        pytest.approx([5, 5, 2]),
        "a matrix",
    )


def test_matrices_that_start_like_pairs_or_profiles(inquest):
    numbered = "1,2,3\n1,0,0.5,1.5\n2,0.5,0,1\n3,1.5,1,0\n"
    assert read_as(inquest, numbered) == (pytest.approx([0.5, 1.5, 1]), "a matrix")
    upper = [[b - a if b >= a else "" for b in range(9)] for a in range(9)]
    assert read_as(inquest, table(["abcdefghi", *upper]))[1] == "a matrix"
    assert "profiles" not in inquest("tree", "-", input="a,b,c\n,,\n9,,\n8,1,\n", status=2).stderr


def test_from_overrides_the_content(inquest):
    text = "sample,x,y,z\na,0,3,4\nb,3,0,5\nc,4,6,0\n"
    assert "profiles of 3 loci" in read_as(inquest, text, "--from", "profiles")[1]
    assert "model" in inquest("tree", "-", "--model", "p", input=vcf("G . 0 1 1"), status=2).stderr


def test_the_help_lists_the_formats_of_the_library(inquest):
    listed = re.search(r"by content: (.*?)\n  -", inquest("tree", "--help").stdout, re.S)[1]
    offered = inquest("tree", "-", "--from", "none", input="a", status=2).stderr
    offered = re.search("built from (.*), not", offered)[1]
    assert re.findall(r"\w+", listed) == re.findall(r"\w+", offered)


@pytest.mark.parametrize(("corner", "allele"), [("FILE", 1), ("sample", 2)])
def test_an_ambiguous_zero_needs_the_format(inquest, corner, allele):
    text = f"{corner},w,x,y,z\na,1,1,1,{allele}\nb,1,1,1,{allele}\nc,0,1,1,{allele}\n"
    assert "(--from)" in inquest("tree", "-", input=text, status=2).stderr
    assert read_as(inquest, text, "--from", "profiles")[0] == [0, 0, 0]
    assert read_as(inquest, text, "--from", "characters")[0] == pytest.approx([0, 1, 1])


def table(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def test_rare_characters_are_no_matrix(inquest):
    text = "sample,v,w,x,y,z\na,0,0,0,0,0\nb,0,0,0,0,1\nc,0,0,0,1,1\n"
    assert read_as(inquest, text)[0] == pytest.approx([1, 2, 1])


def test_a_table_of_seqsphere(inquest):
    header = ["#Missing values in Distance Columns", "Perc. Good Targets", "Sample ID"]
    rows = [[*header, *(f"lmo{locus} (cgMLST)" for locus in range(40))]]
    rows += [[0, 99.5 - n, name, *[2] * n, *[1] * (40 - n)] for name, n in (("a", 0), ("b", 1))]
    rows += [[0, 100, "c", *[2] * 3, *[1] * 37]]
    assert read_as(inquest, table(rows)) == (pytest.approx([1, 3, 2]), "allele profiles of 40 loci")


@pytest.mark.parametrize("corner", ["FILE", "sample"])
def test_a_header_may_be_longer_than_the_first_look(inquest, corner):
    loci = [f"INNUENDO_cgMLST-{locus:08}.fasta" for locus in range(9000)]
    rows = [[name, *[2] * n, *[1] * (9000 - n)] for name, n in zip("abc", (0, 1, 3), strict=True)]
    assert read_as(inquest, table([[corner, *loci], *rows]))[0] == pytest.approx([1, 3, 2])
    a, b, c = (letter * 30_000 for letter in "abc")
    rows = [[corner, a, b, c], [a, 0, 1, 3], [b, 1, 0, 2], [c, 3, 2, 0]]
    assert read_as(inquest, table(rows)) == (pytest.approx([1, 3, 2]), "a matrix")


def test_a_sorted_matrix_is_not_read_as_profiles(inquest):
    rows = [[f"s{a}", *(abs(a - b) for b in range(60))] for a in range(60)]
    text = table([["snp-dists", *(row[0] for row in rows)], *rows[::-1]])
    assert "same order" in inquest("tree", "-", input=text, status=2).stderr


def test_numbered_items_may_be_listed_by_column(inquest):
    rows = [[a, b, abs(a - b) / 100, 0, "9/1000"] for b in range(50) for a in range(50)]
    assert "a list of 1,225 pairs" in inquest("tree", "-", input=table(rows)).stderr


def test_a_call_that_failed_its_filter_is_missing(inquest):
    sites = "G . 0:9:PASS 1:9:. 1", "G . 0:9:PASS 0:9 1:2:LowDP", "G . 0 0 1:9:PASS"
    text = vcf(*sites).replace("GT:DP", "GT:DP:FT")
    assert read_as(inquest, text)[0] == pytest.approx([1, 2, 1])
    assert "1 call whose FT" in inquest("tree", "-", input=text).stderr


def test_a_set_of_two_bases_in_nexus_is_their_code(inquest):
    rows = "a AACCGTAA\nb {}AA\nc GCTGTATA\n"
    sets = nexus("datatype=dna", rows.format("{AG}(A,C){ct}{C G}{GT}{TA}"))
    codes = nexus("datatype=dna", rows.format("RMYSKW"))
    assert read_as(inquest, sets, "--model", "p") == read_as(inquest, codes, "--model", "p")


def test_clustal_without_a_title_keeps_its_first_row(inquest):
    text = "a ACGTACGT\nb ACGTACGA\nc ACGAACGA\n"
    found, _ = read_as(inquest, text, "--from", "clustal", "--model", "p")
    assert found == pytest.approx([1 / 8, 2 / 8, 1 / 8], abs=1e-5)


def test_pairs_may_be_similarities(inquest):
    text = "a\ta\t100\t9\t9\na\tb\t99\t8\t9\na\tc\t97\t8\t9\nb\tc\t98\t8\t9\n"
    assert read_as(inquest, text, "--similarity", 100)[0] == pytest.approx([1, 3, 2], abs=1e-4)
    assert "similarit" in inquest("tree", "-", input=text, status=2).stderr


@pytest.mark.skipif(not shutil.which("mash"), reason="needs mash")
def test_mash_dist_gives_the_tree_of_mash_triangle(inquest):
    rng = random.Random(3)
    genome = rng.choices("ACGT", k=5000)
    for name in "abc":
        genome = [rng.choice("ACGT") if rng.random() < 0.02 else base for base in genome]
        write(f"{name}.fa", f">{name}\n{''.join(genome)}\n")

    def mash(*words):
        return subprocess.run(["mash", *words], capture_output=True, text=True, check=True).stdout

    mash("sketch", "-o", "all", "a.fa", "b.fa", "c.fa")
    listed = read_as(inquest, mash("dist", "all.msh", "all.msh"))[0]
    assert listed == pytest.approx(read_as(inquest, mash("triangle", "all.msh"))[0], rel=1e-4)


def test_grapetree_profiles(inquest, data):
    path = data / "trees" / "aln" / "agona.profile.gz"
    done = inquest("tree", path, "--format", "json")
    rows = gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
    assert set(filter(None, json.loads(done.stdout)["name"])) == {row.split()[0] for row in rows}
    assert "allele profiles of 3,002 loci" in done.stderr
