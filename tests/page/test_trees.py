"""The page of a tree, in headless Chromium."""

import json
import random
import re
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

MARKUP = "</script><img src=x onerror=tampered=1><!-- é &amp;"
STRAIN = "Salmonella_enterica_subsp._enterica_serovar_Typhimurium_strain_{}"
WARNING, FIRST_COLOUR = "#c8410c", "#4477aa"


def write_tree(names):
    rng = random.Random(1)
    clades = [f"'{name}'" for name in names]
    while len(clades) > 1:
        a, b = (clades.pop(rng.randrange(len(clades))) for _ in range(2))
        clades.append(f"({a}:{rng.randint(1, 9)},{b}:{rng.randint(1, 9)})")
    Path("tree.nwk").write_text(clades[0] + ";")
    return "tree", "--exact", "--simulate", "tree.nwk"


def write_alignment(count):
    rng = random.Random(2)
    rows = [rng.choices("ACGT", k=300)]
    while len(rows) < count:
        rows.append([rng.choice("ACGT") if rng.random() < 0.03 else b for b in rng.choice(rows)])
    Path("a.fasta").write_text(
        "".join(f">{STRAIN.format(n)}\n{''.join(row)}\n" for n, row in enumerate(rows))
    )


def texts_of(svg):
    return [node.text for node in ElementTree.parse(svg).iterfind("{*}text")]


def test_a_tree_of_10000_leaves(look, page):
    names = [*(f"leaf{number}" for number in range(9999)), MARKUP]
    done = look(*write_tree(names))
    assert page.text("#verdict") == "Exact"
    assert page.text("#caption").startswith("10,000 leaves. Where names would overlap")
    assert "times fewer" in page.text("#cost")
    assert page.find(MARKUP) == f"1 of 1: {MARKUP}" and MARKUP in page.labels()
    assert page.text("#details h2") == MARKUP
    assert {*names} <= {*texts_of(page.save("SVG"))}
    assert page.save("result.nwk").read_text() == done.stdout
    assert page.save("PNG").stat().st_size > 10_000 and "SVG has them all" in page.text("#saved")


def test_every_weak_branch_shows_and_names_are_whole(look, page):
    write_alignment(30)
    look("tree", "a.fasta", "--support", "--report", "report.json")
    tree = json.loads(Path("report.json").read_text())["result"]
    weak = [value for value in tree["support"][1:] if value is not None and value < 0.7]
    assert weak and f"Support below 0.7: {len(weak)} of 27" in page.text("footer")
    written = [text for text in texts_of(page.save("SVG")) if re.fullmatch(r"0\.[0-6]\d", text)]
    expected = [f"{int(100 * value + 1e-9) / 100:.2f}" for value in weak]
    assert all(written.count(text) >= expected.count(text) for text in expected)
    assert {*expected, *map(STRAIN.format, range(30))} <= page.labels().keys()

    name = STRAIN.format(7)
    page.point_at(page.labels()[name])
    length = re.search(r"Branch length (\S+)", page.text("#pointed"))[1]
    assert float(length) == pytest.approx(tree["length"][tree["name"].index(name)], rel=1e-4)
    page.press("Branch to", "#lists")
    assert "which is weak" in page.text("#details")


def test_weak_branches_show_in_a_crowded_tree(look, page):
    write_alignment(400)
    look("tree", "a.fasta", "--support")
    assert page.probe("pixels", WARNING) > 100


def test_an_inner_branch_gives_its_length_and_leaves(look, page):
    Path("tree.nwk").write_text("((a:1,b:1):7.25,c:1,d:1);")
    look("tree", "--exact", "--simulate", "tree.nwk", "--outgroup", "d")
    (x, above), (_, below) = page.labels()["a"], page.labels()["b"]
    page.click((x - 300, (above + below) / 2))
    assert page.text("#details h2") == "Branch to 2 leaves"
    assert "Branch length 7.25" in page.text("#details")


def test_guessed_leaves_are_marked(look, page):
    rows = ["a,0,2,4,4,NA", "b,2,0,4,4,NA", "c,4,4,0,2,NA", "d,4,4,2,0,NA", "e,NA,NA,NA,NA,0"]
    Path("m.csv").write_text("\n".join([",a,b,c,d,e", *rows]))
    look("tree", "m.csv")
    assert page.labels()["(guessed)"][1] == page.labels()["e"][1]
    assert "Placed by guess: 1 leaf" in page.text("footer")


def test_colour_by_metadata_and_by_cluster(look, page):
    clades = "".join(f",(x{n}:3,y{n}:4):{n + 1}" for n in range(12))
    Path("tree.nwk").write_text(f"((a:1,b:1):5{clades});")
    rows = [
        f"{2000 + n},{side}{n},{host}"
        for n in range(12)
        for side, host in [("x", "cow"), ("y", "pig")]
    ]
    Path("t.csv").write_text(
        "\n".join(["year,sample,host", *rows, f"1999,a,{MARKUP}", "1,other,secret"])
    )
    options = ["--clusters", 2, "--metadata", "t.csv", "--colour-by", "host"]
    done = look("tree", "--exact", "--simulate", "tree.nwk", *options, dark=True)
    assert "no row for 1 leaf, such as 'b'" in done.stderr
    assert "secret" not in Path("page.html").read_text()
    assert page.text("#legend").split("\n") == ["host:", MARKUP, "cow", "pig"]
    assert page.probe("pixels", FIRST_COLOUR) > 50

    svg = page.save("SVG")
    assert texts_of(svg).count(MARKUP) == 2 and texts_of(svg).count("cow") == 13
    figure = ElementTree.parse(svg).getroot()
    assert {node.tag.split("}")[1] for node in figure} == {"rect", "path", "text"}
    assert figure[0].get("fill") == "#fff"
    png = page.save("PNG")
    size = tuple(3 * int(figure.get(side)) for side in ("width", "height"))
    assert struct.unpack(">II", png.read_bytes()[16:24]) == size

    page.value("document.getElementById('colouring').focus()")
    page.call("Input.dispatchKeyEvent", type="char", text="y")
    assert "1999 to 2001" in page.text("#legend")
    page.value("document.activeElement.blur(); document.getElementById('colouring').focus()")
    page.call("Input.dispatchKeyEvent", type="rawKeyDown", key="End", windowsVirtualKeyCode=35)
    page.call("Input.dispatchKeyEvent", type="rawKeyDown", key="ArrowUp", windowsVirtualKeyCode=38)
    assert page.text("#legend").split("\n") == ["Cluster:", "cluster 1"]
    page.find("a")
    assert "Cluster 1: a, b" in page.text("#details") and "year: 1999" in page.text("#details")


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ("id,host\nq,cow\n", [], "no column holds the leaves' names"),
        ("a,cow\nb,pig\n", [], "put a row of headings"),
        ("id,host\na,cow\na,pig\n", [], "another row on line 2"),
        ("id,host\na,cow,pig\n", [], "this row has 3 cells"),
        ("id,host\na,cow\n", ["--colour-by", "year"], '["host"]'),
        ("Samples,,\nid,host,year\na,cow,2020\n", [], "remove any title"),
        ("", [], "t.csv"),
    ],
)
def test_a_faulty_table_is_refused(inquest, table, options, words):
    Path("t.csv").write_text(table)
    done = inquest(
        *write_tree("abc"), "--html", "p.html", "--metadata", "t.csv", *options, status=2
    )
    assert words in done.stderr and not Path("p.html").exists()


def test_metadata_from_python(library, page):
    tree = library.tree(range(6), lambda a, b: abs(a - b), exact=True)
    rows = {n: {"place": "north" if n < 3 else "south", "day": n} for n in range(6)}
    Path("page.html").write_text(tree.to_html(metadata=rows, colour_by="place"))
    page.open("page.html")
    assert page.text("#legend").split("\n") == ["place:", "north", "south"]
    assert page.save("result.nwk").read_text() == tree.newick
    with pytest.raises(library.BadInput, match="none of its columns"):
        tree.to_html(metadata=rows, colour_by="host")
