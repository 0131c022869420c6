"""Every reader takes compressed files and other encodings, and names what it cannot read."""

import bz2
import gzip
import lzma
import random
import re
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

FASTA = ">é\nAAAAAAAACC\n>b\nAAAAAAAACG\n>c\nAAAAAATTCC\n>d\nAAAAAATTCT\n"

# Each input, and a command that reads them all and prints the name é.
READERS = {
    "items and needs": (
        {"items": "é\nb\nc\n", "needs": "c\tb\n", "hidden": "é\tb\n"},
        "conflicts items --needs needs --simulate hidden",
    ),
    "alignment": ({"fasta": FASTA, "old": "(é,b,c);"}, "tree fasta --add-to old"),
    "matrix": ({"matrix": ",é,b,c\né,0,2,2\nb,2,0,2\nc,2,2,0\n"}, "tree matrix"),
    "graph": ({"old": "é b\n", "new": "é c\n"}, "graph --ask count --known old --simulate new"),
    "circuit": ({"blif": ".inputs a\n.outputs é\n.names a é\n1 1\n.end\n"}, "circuit info blif"),
    "grammar": ({"rules": "start N\nN[] -> é\n"}, "grammar sample rules"),
    "xml": ({"xml": '<?xml version="1.0" encoding="UTF-16"?><é/>'}, "grammar convert xml"),
}


def zstd(content):
    return subprocess.check_output(["zstd", "-c"], input=content)


COMPRESSORS = {"gzip": gzip.compress, "xz": lzma.compress, "zstd": zstd, "bzip2": bz2.compress}


@pytest.fixture(params=READERS)
def read(request, inquest):
    """Saves the reader's files in some way, and runs it."""
    files, command = READERS[request.param]

    def run(save, *options, status=0):
        for name, text in files.items():
            Path(name).write_bytes(save(text))
        done = inquest(*command.split(), *options, status=status)
        assert status or "é" in done.stdout
        return done.stderr if status else done.stdout

    return run


@pytest.mark.parametrize("method", COMPRESSORS)
def test_compressed_files(read, method):
    assert read(lambda text: COMPRESSORS[method](text.encode())) == read(str.encode)


@pytest.mark.parametrize("encoding", ["UTF-16", "Windows-1252"])
def test_other_encodings(read, encoding):
    def save(text):
        return text.replace("\n", "\r\n").encode(encoding)

    assert re.search(r":[12]: this is not UTF-8 text .*\(--encoding\)", read(save, status=2))
    assert read(save, "--encoding", encoding) == read(str.encode)


def workbook(_):
    with zipfile.ZipFile("book", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    return Path("book").read_bytes()


def test_a_workbook_is_named(read):
    assert "workbook (.xlsx, .ods)" in read(workbook, status=2)
    assert "workbook (.xls)" in read(lambda _: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", status=2)


def test_bcf_is_named(inquest):
    Path("calls.bcf").write_bytes(gzip.compress(b"BCF\2\2\xff\0\0\0##fileformat=VCFv4.2"))
    assert "bcftools view" in inquest("tree", "calls.bcf", status=2).stderr


def test_a_tar_archive_is_named(inquest):
    Path("items").write_text("a\nb\n")
    with tarfile.open("items.tgz", "w:gz") as archive:
        archive.add("items")
    assert "tar archive" in inquest("conflicts", "items.tgz", "--", "true", status=2).stderr


def test_a_byte_order_mark_is_not_overruled(read):
    def save(text):
        return text.encode("utf-8-sig")

    assert "it is UTF-8" in read(save, "--encoding", "Windows-1252", status=2)
    assert read(save, "--encoding", "utf8") == read(str.encode)


def test_a_workbook_is_no_sheet(inquest):
    Path("items").write_text("a\nb\n")
    Path("plate.csv").write_bytes(workbook(None))
    for name in ("plate.csv", "new.xlsx"):
        assert "workbook (.xlsx" in inquest("conflicts", "items", "--sheet", name, status=2).stderr
    assert Path("plate.csv").read_bytes() == Path("book").read_bytes()


def test_characters_that_straddle_blocks(inquest):
    rng = random.Random(1)
    names = ['"{}"'.format("".join(rng.choices("a€𝛼", k=40))) for _ in range(9000)]
    Path("terms").write_bytes(gzip.compress("\r\n".join(names).encode("gb18030")))
    assert inquest("grammar", "convert", "terms", "--encoding", "GB18030").stdout.split() == names


@pytest.mark.parametrize("method", COMPRESSORS)
def test_joined_cut_and_damaged_streams(inquest, method):
    names = [f"n{number}" for number in range(40000)]
    first, second = (
        COMPRESSORS[method]("\n".join([*half, ""]).encode()) for half in (names[:9], names[9:])
    )
    whole = first + second
    Path("terms").write_bytes(whole)
    assert inquest("grammar", "convert", "terms").stdout.split() == names

    places = range(len(first) + 20, len(whole) - 20, len(whole) // 4)
    cut = [whole[:place] for place in (*places, -1)]
    damaged = [whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in places]
    for content in cut + damaged:
        Path("terms").write_bytes(content)
        assert "terms" in inquest("grammar", "convert", "terms", status=2).stderr
    Path("terms").write_bytes(whole[:-1])
    assert "cut off" in inquest("grammar", "convert", "terms", status=2).stderr


def test_a_second_bzip2_stream_without_a_sound_header(inquest):
    first, second = bz2.compress(b"a\n"), bz2.compress(b"b\n")
    for rest in (second[:1], second[:13], b"X" + second[1:]):
        Path("terms").write_bytes(first + rest)
        assert "cut off or damaged" in inquest("grammar", "convert", "terms", status=2).stderr


def test_identical_genomes_are_no_bomb(inquest):
    genome = "".join(random.Random(1).choices("ACGT", k=100_000))
    fasta = "".join(f">s{number}\n{genome}\n" for number in range(200)).encode()
    Path("all.zst").write_bytes(zstd(fasta))
    assert len(fasta) > 500 * Path("all.zst").stat().st_size
    assert inquest("tree", "all.zst").stdout.count(",") == 199


def test_a_zstd_bomb_meets_the_readers_limit(inquest):
    Path("items").write_bytes(zstd(b" " * (1 << 24)) * 4096)
    assert "256 MiB" in inquest("conflicts", "items", "--", "true", status=2).stderr


@pytest.mark.parametrize(
    ("items", "note"),
    [
        ('"a"\n"b"\n', "quotation marks are kept, so '\"a\"' is"),
        ("a,,\nb,-x,-y\n", "only tabs separate fields, so 'a,,' is"),
        ("a\n# the rest\nb\n", "no line is a comment, so '# the rest' is"),
        ('"a.h"\n-Wl,-z,now\n#tag\n', None),
    ],
)
def test_items_in_another_form_are_pointed_out(inquest, items, note):
    Path("items").write_text(items)
    said = inquest("conflicts", "items", "--sheet", "plate.csv", status=4).stderr
    assert f"items: {note}" in said if note else "item's name" not in said
