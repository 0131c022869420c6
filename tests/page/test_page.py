"""The pages, in headless Chromium."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

HOSTILE = "</script><img src=x onerror=tampered=1><!-- é"
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


@pytest.fixture
def look(inquest, root):
    browser = shutil.which("chromium")
    if not browser:
        pytest.skip("needs chromium")

    def run(*arguments, find, status=0):
        inquest(*arguments, "--html", "page.html", status=status)
        page = Path("page.html").read_text()
        assert not re.search(r"https?://|<link", page)
        probe = (root / "tests/page/probe.js").read_text()
        name = json.dumps(find).replace("<", "\\u003c")
        Path("page.html").write_text(f'{page}<script type="module">{probe}probe({name})</script>')
        command = [browser, "--headless", *OFFLINE, "--user-data-dir=profile"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)
        command += ["--window-size=1200,800", "--dump-dom", Path("page.html").resolve().as_uri()]
        shown = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
        seen = json.loads(unquote(re.search("<title>(.*?)</title>", shown)[1]))
        assert min(seen["views"]) > 200 and not seen["tampered"] and not seen["images"]
        assert seen["fitted"] == seen["refitted"] != seen["zoomed"]
        assert seen["searched"] != seen["fitted"] and seen["found"] == f"1 of 1: {find}"
        assert "Questions" in seen["cost"]
        assert "Brute force" in seen["cost"] or "fit" in arguments
        return seen

    return run


def test_a_tree_of_10000_leaves(look):
    rng = random.Random(1)
    clades = [f"leaf{number}" for number in range(9999)] + [f"'{HOSTILE}'"]
    while len(clades) > 1:
        a, b = (clades.pop(rng.randrange(len(clades))) for _ in range(2))
        clades.append(f"({a}:{rng.randint(1, 9)},{b}:{rng.randint(1, 9)})")
    Path("tree.nwk").write_text(clades[0] + ";")
    seen = look("tree", "--exact", "--simulate", "tree.nwk", find=HOSTILE)
    assert seen["verdict"] == "exact" and "10,000 leaves" in seen["caption"]
    assert seen["pointed"].startswith(HOSTILE) and "times fewer" in seen["cost"]


def test_clusters_are_listed(look):
    clades = "".join(f",(x{n}:3,y{n}:4):{n + 1}" for n in range(20))
    Path("tree.nwk").write_text(f"((a:1,'{HOSTILE}':1):5{clades});")
    seen = look("tree", "--exact", "--simulate", "tree.nwk", "--clusters", 2, find=HOSTILE)
    assert seen["lists"] == ["1 cluster", f"a {HOSTILE} "]


def test_conflicts(look):
    Path("hidden").write_text(f"a\nb\t{HOSTILE}\nb\tc\nd\te\tf\n")
    seen = look("conflicts", "--size", 3, "--simulate", "hidden", find=HOSTILE)
    assert len(seen["views"]) == 3 and "7 of 7 items" in seen["caption"]


@pytest.mark.parametrize(
    ("command", "words"), [("graph", "60 edges"), ("partition", "1 component")]
)
def test_a_graph(look, command, words):
    Path("g.edges").write_text("".join(f"{n}\t{n // 2 or HOSTILE}\n" for n in range(1, 61)))
    assert (
        words in look(command, "--ask", "count", "--simulate", "g.edges", find=HOSTILE)["caption"]
    )


def test_weights_and_loops(look):
    Path("g.edges").write_text(
        "hub hub 7\n" + "".join(f"{n or 'hub'} {n + 1} 2\n" for n in range(60))
    )
    seen = look("graph", "--ask", "count", "--simulate", "g.edges", find="hub")
    assert "has a loop" in seen["caption"] and seen["pointed"] == "hub, with 1 (2), itself (7)"


def test_an_unfinished_run_claims_no_saving(look):
    Path("g.edges").write_text("".join(f"{n or 'end'} {n + 1}\n" for n in range(60)))
    arguments = ["--ask", "count", "--simulate", "g.edges", "--budget", 90]
    seen = look("partition", *arguments, find="end", status=4)
    assert seen["verdict"] == "unfinished" and "fewer" not in seen["cost"]


def test_a_circuit(look):
    Path("m.bnet").write_text("both, left & right\nnone, !left & !right\nsame, both | none\n")
    seen = look("circuit", "learn", "--simulate", "m.bnet", find="both")
    assert "5 wires in 3 layers" in seen["caption"]


def test_a_gene_network_with_feedback(look):
    rules = (
        f"# inquest: alias x {HOSTILE}\nx, in & !late\nmid, x | kept\nkept, mid\nlate, mid & drug\n"
    )
    Path("m.bnet").write_text(rules)
    seen = look("circuit", "fit", "--simulate", "m.bnet", find=HOSTILE)
    assert seen["verdict"] == "fitted" and "6 wires and" in seen["caption"]
    assert seen["lists"][0] == "Predicted before the answers"
    assert any(line.startswith("Round 5: 100% of readings") for line in seen["lists"])
