"""Trees of genomes, as a user meets them."""

import bz2
import gzip
import json
import lzma
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import dendropy
import pytest

SIZE = 20_000
FILES = [f"{name}.fna" for name in "abcdef"]


def bases(size, seed=0):
    return "".join(random.Random(seed).choices("ACGT", k=size))


def mutate(genome, share, seed):
    rng, letters = random.Random(seed), list(genome)
    for site in rng.sample(range(len(genome)), round(share * len(genome))):
        letters[site] = rng.choice("ACGT".replace(letters[site], ""))
    return "".join(letters)


def fasta(*contigs):
    return "".join(f">contig_{number}\n{contig}\n" for number, contig in enumerate(contigs))


def save(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.fixture
def genomes(program):
    """Three pairs of sisters, ab, cd and ef, on edges of 0.01, in a.fna to f.fna."""
    made = {}
    for pair in "ab", "cd", "ef":
        parent = mutate(bases(SIZE), 0.01, pair)
        for name in pair:
            made[name] = mutate(parent, 0.01, name)
            save(f"{name}.fna", fasta(made[name]))
    return made


def path_length(newick, first, second):
    tree = dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True)
    taxa = map(tree.taxon_namespace.get_taxon, (first, second))
    return tree.phylogenetic_distance_matrix()(*taxa)


def sisters(newick):
    return sorted(
        "".join(sorted(pair)) for pair in re.findall(r"\((\w):[^,]*,(\w):[^,]*\)", newick)
    )


def leaves(newick):
    return sorted(re.findall(r"[(,]([^(),:]+):", newick))


def sql(statement):
    with closing(sqlite3.connect("saved")) as database, database:
        return database.execute(statement).fetchall()


def test_files_give_their_tree(inquest, genomes):
    done = inquest("tree", *FILES, "--outgroup", "e", "--outgroup", "f", "--report", "report")
    assert sisters(done.stdout) == ["ab", "cd", "ef"]
    assert path_length(done.stdout, "a", "c") == pytest.approx(0.04, rel=0.1)
    assert "read as genomes" in done.stderr
    assert "21-mers" in json.loads(Path("report").read_text())["read_as"]
    assert inquest("tree", *FILES, "-j1").stdout == inquest("tree", *FILES, "-j5").stdout


def reverse(genome):
    return genome[::-1].translate(str.maketrans("ACGT", "TGCA"))


@pytest.mark.parametrize(
    "form",
    [
        lambda g: fasta(reverse(g)),
        lambda g: fasta(g[:777].lower() + g[777:].replace("T", "U")),
        lambda g: fasta(reverse(g[8980:]), "", "ACGT", g[:9000]),
        lambda g: fasta("NN" + g[:9000] + "N" * 50 + g[8980:15000] + "r" + g[14980:]),
        lambda g: fasta(g[:50] + "---" + g[50:]),
        lambda g: "\ufeff\n;old\n" + fasta(re.sub("(.{61})", "\\1 \n", g)).replace("\n", "\r\n"),
        lambda g: b">caf\xe9\n" + g.encode(),
        lambda g: fasta(g).encode("utf-16"),
        lambda g: gzip.compress(fasta(g)[:999].encode()) + gzip.compress(fasta(g)[999:].encode()),
        lambda g: lzma.compress(fasta(g).encode()),
        lambda g: bz2.compress(fasta(g).encode()),
    ],
)
def test_the_form_of_a_file_plays_no_part(inquest, genomes, form):
    clean = inquest("tree", *FILES).stdout
    save("a.fna", form(genomes["a"]))
    assert inquest("tree", *FILES).stdout == clean


def test_odd_sizes_keep_their_place_and_are_named(inquest, genomes):
    save("a.fna", fasta(genomes["a"][: SIZE // 3]))
    save("c.fna", fasta(genomes["c"], bases(15 * SIZE, 1)))
    done = inquest("tree", *FILES, "--outgroup", "e", "--outgroup", "f")
    assert sisters(done.stdout) == ["ab", "cd", "ef"]
    assert "lengthens their branches: a, c\n" in done.stderr


def test_an_unrelated_genome_is_saturated(inquest, genomes):
    done = inquest("tree", *FILES, save("alien.fa", fasta(bases(SIZE, 1))))
    assert "6 pairs saturated" in done.stderr and "the place of alien" in done.stderr


def test_shorter_kmers_reach_further(inquest, genomes):
    save("far.fa", fasta(mutate(genomes["a"], 0.33, 1)))
    inquest("tree", "a.fna", "far.fa", status=2)
    done = inquest("tree", "a.fna", "far.fa", "--kmer", 11)
    assert path_length(done.stdout, "a", "far") == pytest.approx(0.435, rel=0.1)


@pytest.mark.skipif(not shutil.which("mash"), reason="needs mash")
def test_distances_agree_with_mash(inquest, genomes):
    for share in 0.002, 0.02, 0.1:
        save("x.fna", fasta(mutate(genomes["a"], share, 1)))
        theirs = subprocess.check_output(["mash", "dist", "-s", "20000", "a.fna", "x.fna"])
        ours = path_length(inquest("tree", "a.fna", "x.fna").stdout, "a", "x")
        assert ours == pytest.approx(float(theirs.split()[2]), rel=0.08)


def test_names(inquest, genomes):
    paths = ["in/GCF_5.2_v2.fna.gz", "E.coli", "k12.FASTA"]
    for path, name in zip(paths, "abc", strict=True):
        save(path, fasta(genomes[name]))
    assert leaves(inquest("tree", *paths).stdout) == ["E.coli", "GCF_5.2_v2", "k12"]
    save("list", "d.fna\r\n\r\nfirst\tin/GCF_5.2_v2.fna.gz\r\n")
    assert leaves(inquest("tree", "e.fna", "--genomes", "list").stdout) == ["d", "e", "first"]
    assert leaves(inquest("tree", "--genomes", "-", input="a.fna\nb.fna").stdout) == ["a", "b"]


GENE = [mutate(bases(900, 1), 0.15, taxon) for taxon in range(5)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        (gzip.compress(b""), "is empty"),
        (">only a name\n", "21 known bases"),
        (fasta("N" * 500), "21 known bases"),
        ("@read\nACGT\n+\nIIII\n", "assemble them"),
        ("LOCUS       NC_000913\n", "not FASTA"),
        (b"BAM\1\0\0", "save it as FASTA"),
        (fasta("MKVLEEFPQILLK" * 20), "proteins"),
        (fasta(bases(50))[:-1] + fasta(bases(50)), "x.fa:2:51: '>'"),
        (gzip.compress(fasta(bases(SIZE)).encode())[:-99], "cut off"),
        (fasta(*GENE), "an alignment"),
        (fasta("-" * 500 + bases(400), bases(400) + "-" * 500), "an alignment"),
        (fasta(*(bases(150, read) for read in range(1000))), "short reads"),
        (fasta(*(bases(SIZE)[at : at + 4000] for at in range(0, SIZE, 400))), "repeat each other"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "text",
)
def test_what_is_no_genome_is_refused(inquest, genomes, text, words):
    save("x.fa", text)
    for files in ["x.fa", *FILES], [*FILES, "x.fa"]:
        done = inquest("tree", *files, status=2)
        assert words in done.stderr and "x.fa" in done.stderr and not done.stdout
    if "--assembled" in done.stderr:
        inquest("tree", *files, "--assembled")


def test_contigs_of_one_length_are_no_alignment(inquest, genomes):
    save("a.fna", fasta(*re.findall(".{1000}", genomes["a"])))
    inquest("tree", *FILES)


def test_a_file_for_each_gene_is_refused(inquest):
    for gene in 1, 2, 3:
        taxa = (mutate(bases(900, gene), 0.1, taxon)[taxon:] for taxon in range(6))
        save(f"{gene}.fa", fasta(*taxa))
    assert "one gene of many taxa" in inquest("tree", "1.fa", "2.fa", "3.fa", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.fna", "in/a.fa"], "both be called 'a'"),
        (["a.fna", "b.fna", "./a.fna"], "given twice"),
        (["a.fna", "missing.fna"], "missing.fna"),
        (["list"], "(--genomes)"),
        (["--genomes", "a.fna"], "no list of genomes"),
        (["--genomes", "list", "-o", "b.fna"], "would overwrite"),
        (["--genomes", "list", "--", "true"], "need no black box"),
        (["--genomes", "list", "--model", "p"], "for alignments"),
        (["--genomes", "list", "--similarity", 1], "--similarity"),
        (["--genomes", "list", "--kmer", 9], "choose longer"),
        (["--genomes", "list", "--sketches", "c.fna"], "other than inquest's sketches"),
        (["--genomes", "list", "--add-to", "old"], "'z' is in the old tree"),
        (["--sketches", "absent"], "no genome"),
        (["a.fna", "--kmer", 15], "not read as a genome"),
        (["a.fna", "b.fna", "--from", "fasta"], "too much"),
    ],
)
def test_mistaken_commands_lose_nothing(inquest, genomes, arguments, words):
    save("in/a.fa", fasta(genomes["b"]))
    save("list", "a.fna\nb.fna\n")
    save("old", "(a,b,z);")
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    assert words in inquest("tree", *arguments, status=2).stderr
    assert before == {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_new_genomes_join_when_the_old_files_are_gone(inquest, genomes):
    inquest("tree", *FILES[1:], "--sketches", "saved", "-o", "old")
    rest = ["--sketches", "saved", "--outgroup", "e", "--outgroup", "f"]
    for path in FILES[1:]:
        os.remove(path)
    done = inquest("tree", "a.fna", "--add-to", "old", *rest)
    assert sisters(done.stdout) == ["ab", "cd", "ef"] and "5 of them saved" in done.stderr
    os.remove("a.fna")
    whole = inquest("tree", *FILES, *rest)
    assert "files that are gone: a, b" in whole.stderr
    assert whole.stdout == inquest("tree", *rest).stdout
    assert "typo/b.fna" in inquest("tree", "a.fna", "typo/b.fna", *rest, status=2).stderr


def test_sketches_are_reused_but_never_stale(inquest, genomes):
    time.sleep(3.1)  # the times of a file that has just been written prove nothing
    first = inquest("tree", *FILES, "--sketches", "saved")
    again = inquest("tree", *FILES, "--sketches", "saved")
    assert again.stdout == first.stdout and "6 of them saved" in again.stderr

    for name, files in ("a", FILES), ("b", []):
        old = os.stat(f"{name}.fna")
        save(f"{name}.fna", fasta(genomes["c"]))
        os.utime(f"{name}.fna", ns=(old.st_atime_ns, old.st_mtime_ns))
        done = inquest("tree", *files, "--sketches", "saved")
        assert f"sketched again: {name}\n" in done.stderr
        assert done.stdout == inquest("tree", *FILES).stdout != first.stdout


def test_a_saved_name_is_not_taken_by_another_genome(inquest, genomes):
    inquest("tree", *FILES, "--sketches", "saved")
    before = sql("SELECT name, tags FROM sketches ORDER BY name")
    save("new/a.fna", fasta(genomes["c"]))
    done = inquest("tree", "new/a.fna", "b.fna", "--sketches", "saved", status=2)
    assert "another genome" in done.stderr
    save("new/a.fna", fasta(genomes["a"]))
    inquest("tree", "new/a.fna", "b.fna", "--sketches", "saved")
    assert sql("SELECT name, tags FROM sketches ORDER BY name") == before
    assert sql("SELECT path FROM sketches WHERE name = 'a'") == [(os.path.abspath("new/a.fna"),)]


def test_saved_sketches_are_checked(inquest, genomes):
    expected = inquest("tree", *FILES, "--sketches", "saved", "--kmer", 15).stdout
    assert (
        "15 bases, not 21" in inquest("tree", "--sketches", "saved", "--kmer", 21, status=2).stderr
    )
    sql("UPDATE sketches SET tags = zeroblob(length(tags)) WHERE name = 'a'")
    assert inquest("tree", "--sketches", "saved").stdout == expected
    sql("UPDATE sketches SET tags = x'00' WHERE name = 'a'")
    os.remove("a.fna")
    assert "'a' is damaged" in inquest("tree", "--sketches", "saved", status=2).stderr
    sql("PRAGMA user_version = 2")
    assert "format 2" in inquest("tree", "--sketches", "saved", status=2).stderr
    os.truncate("saved", 30000)
    assert "cut off" in inquest("tree", "--sketches", "saved", status=2).stderr


def test_a_bad_file_does_not_waste_the_sketches_before_it(inquest, genomes):
    inquest("tree", *FILES, save("x.fa", ""), "--sketches", "saved", status=2)
    assert sql("SELECT count(*) FROM sketches") == [(6,)]


def test_ctrl_c_saves_the_sketches_so_far(program, genomes):
    os.mkfifo("slow.fna")
    command = [program, "tree", "a.fna", "b.fna", "slow.fna", "c.fna", "-j1", "--sketches", "saved"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run, open("slow.fna", "w"):
        run.send_signal(signal.SIGINT)
    assert run.returncode == -signal.SIGINT
    assert sql("SELECT name FROM sketches ORDER BY name") == [("a",), ("b",)]


def test_a_journal_knows_listed_genomes_by_their_content(inquest, genomes):
    command = ["tree", "--genomes", save("list", "\n".join(FILES)), "--journal", "journal"]
    assert inquest(*command).stdout == inquest(*command).stdout
    save("a.fna", fasta(genomes["c"]))
    assert "journal" in inquest(*command, status=2).stderr


def test_python(library, inquest, genomes):
    assert library.tree_from_file(FILES).newick.strip() == inquest("tree", *FILES).stdout.strip()
    named = {name.upper(): Path(f"{name}.fna") for name in "bcdef"}
    old = library.tree_from_file(named, sketches=Path("saved"), kmer=17)
    grown = library.tree_from_file("a.fna", sketches="saved", add_to=old, outgroup=["E", "F"])
    assert sisters(grown.newick) == ["Ba", "CD", "EF"] and "17-mers" in grown.summary
    with pytest.raises(library.BadInput, match="assembled"):
        library.tree_from_file([*FILES, save("x.fa", fasta(*GENE))])
    with pytest.raises(library.BadInput, match="9 to 31"):
        library.tree_from_file(FILES, kmer=32)


def test_no_result_replaces_the_file_of_a_saved_sketch(inquest, genomes):
    inquest("tree", *FILES, "--sketches", "all.sketches")
    done = inquest("tree", "--sketches", "all.sketches", "-o", "a.fna", status=2)
    assert "overwrite" in done.stderr and Path("a.fna").read_text().startswith(">")
