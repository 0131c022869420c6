"""The page of each kind of result but trees, in headless Chromium."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

MARKUP = "</script><img src=x onerror=tampered=1><!-- é"
VERSIONS = [f"v{n}" for n in range(1, 201)]


def write_lines(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))
    return path


def saved_texts(page):
    return {node.text for node in ElementTree.parse(page.save("SVG")).iterfind("{*}text")}


def test_conflicts_with_their_commands_and_the_untested(look, page):
    script = 'case "$*" in *odd*) exit 125;; *left*right*|*one*two*three*|*broken*) exit 1;; esac'
    write_lines("items", ["left", "right", "one", "two", "three", "broken", "odd", "fine"])
    options = ["--size", 3, "--report", "report.json"]
    done = look("conflicts", "items", *options, box=["sh", "-c", script, "sh", "{}"])
    report = json.loads(Path("report.json").read_text())
    assert "Untested" in page.text("#legend") and "odd is untested" in page.text("#lists")
    assert page.save("result.tsv").read_text() == done.stdout
    page.click(page.labels()["left"])
    command = report["reproduce"][report["result"]["conflicts"].index(["left", "right"])]
    assert page.copy("#details pre") == command


def test_names_stay_text_in_both_views(look, page):
    write_lines("hidden", ["a", f"b\t{MARKUP}", "b\tc", "d\te\tf"])
    look("conflicts", "--size", 3, "--simulate", "hidden")
    assert page.text("#caption") == "7 of 7 items are in a conflict."
    for view in ("Network", "Matrix"):
        page.press(view)
        assert {MARKUP, *"abcdef", "Fails alone"} <= saved_texts(page)


def test_a_long_list_says_that_it_goes_on(look, page):
    write_lines("hidden", (f"a{n}\tb{n}" for n in range(160)))
    look("conflicts", "--simulate", "hidden", "--reliable")
    page.press("Show all 160 rows")
    assert (
        page.value("document.querySelectorAll('#lists section')[1].querySelectorAll('li').length")
        == 160
    )


def test_pools(look, page):
    write_lines("items", VERSIONS[:40])
    write_lines("hidden", ["v3\tv9", "v20\tv31"])
    look("conflicts", "items", "--simulate", "hidden", "--rounds", 3)
    assert re.search(r"v3 \+ v9 \(\d+% likely\)", page.text("#lists"))


def test_pools_in_doubt(look, page):
    write_lines("items", VERSIONS[:40])
    write_lines("hidden", (f"v{n}\tv{n + 20}" for n in range(1, 9)))
    options = ["--rounds", 1, "--expect", 2]
    done = look("conflicts", "items", "--simulate", "hidden", *options, "--journal", "j", status=4)
    assert "--rounds 2" in done.stderr and "In doubt" in page.text("#legend")


def test_factors(look, page):
    write_lines("factors", ["os\tlinux\twin", "db\tpg\tmy", "tls\ton\toff"])
    look(
        "conflicts", "--factors", "factors", "--simulate", write_lines("hidden", ["os=win\tdb=my"])
    )
    page.find("db=my")
    assert re.search("os=win db=my tls=o", page.text("#details"))
    assert "This passes" in page.text("#lists")


@pytest.mark.parametrize("command", [["conflicts"], ["reduce", "--items"]], ids=["all", "one"])
def test_an_order_of_tests(look, page, command):
    write_lines("items", ["test_read", "test_other", "test_write", "test_more"])
    script = 'case "$*" in *write*read*) exit 1;; esac'
    look(*command, "items", "--shuffle", box=["sh", "-c", script, "sh", "{}"])
    assert page.labels()["test_write"][1] < page.labels()["test_read"][1]
    page.find("test_read")
    assert "test_read fails after test_write" in page.text("#details")
    assert "sh test_write test_read" in page.text("#details")


def test_changed_edges(look, page):
    path = [f"v{n} v{n + 1}" for n in range(20)]
    write_lines("old.edges", [*path, "v0 v9", "v2 v7 2"])
    write_lines("new.edges", [*path, "v4 v15", "v2 v7 5", "v7 v7 3"])
    done = look("graph", "--ask", "count", "--known", "old.edges", "--simulate", "new.edges")
    for row in ("v4 – v15 (weight 1): added", "v0 – v9 (weight 1): removed", "from 2 to 5"):
        assert row in page.text("#lists")
    assert {"Added", "Removed", "Reweighted"} <= saved_texts(page)
    assert page.save("result.edges").read_text() == done.stdout
    page.find("v7")
    assert "itself (weight 3)" in page.text("#details")


def test_an_unfinished_run_claims_no_saving(look, page):
    write_lines("g.edges", (f"{n} {n + 1}" for n in range(60)))
    look("partition", "--ask", "count", "--simulate", "g.edges", "--budget", 90, status=4)
    assert page.text("#verdict") == "Unfinished" and "fewer" not in page.text("#cost")


def test_a_run_without_a_result(look, page):
    look("bisect", write_lines("items", VERSIONS), box=["true"], status=3)
    assert "the ends do not differ" in page.text("#shown")


def test_duplicate_records(look, page):
    rows = ["1,Ada Byron,London", "2,Ada Biron,London", "3,Carl Gauss,Brunswick", "4,C. Gauss,"]
    write_lines("people.csv", ["id,name,town", *rows, "5,Emmy Noether,Erlangen"])
    write_lines("same", ["1\t2", "3\t4"])
    done = look("partition", "people.csv", "--ask", "same", "--simulate", "same")
    assert page.text("#caption") == "5 records in 3 groups."
    assert page.save("result.csv").read_text() == done.stdout
    page.find("1")
    assert "2: Ada Biron | London" in page.text("#details")


def test_a_circuit(look, page):
    write_lines("m.bnet", ["both, left & right", "none, !left & !right", "same, both | none"])
    done = look("circuit", "learn", "--simulate", "m.bnet")
    assert "5 wires in 3 layers" in page.text("#caption")
    assert page.save("result.blif").read_text() == done.stdout
    page.click(page.labels()["both"])
    assert page.copy("#details pre").startswith("both = ")


def test_a_gene_network_with_feedback(look, page):
    rules = ["x, in & !late", "mid, x | kept", "kept, mid", "late, mid & drug"]
    write_lines("m.bnet", [f"# inquest: alias x {MARKUP}", *rules])
    done = look("circuit", "fit", "--simulate", "m.bnet")
    assert "6 wires and" in page.text("#caption") and "100% of readings" in page.text("#lists")
    assert MARKUP in saved_texts(page) and page.save("result.bnet").read_text() == done.stdout
    page.find("late")
    assert "drug activates late" in page.text("#details")


def test_a_bisection(look, page):
    script = "n=${1#v}; [ $n != 100 ] || exit 125; [ $n -lt 137 ]"
    look(
        "bisect",
        write_lines("items", VERSIONS),
        "--report",
        "r.json",
        box=["sh", "-c", script, "sh", "{}"],
    )
    report = json.loads(Path("r.json").read_text())
    assert {run["item"] for run in report["runs"]} <= page.labels().keys()
    assert all(run["value"] in (None, int(run["item"][1:]) >= 137) for run in report["runs"])
    assert {"v137", "The first that fails"} <= saved_texts(page)
    page.find("v2")
    assert "not tested" in page.text("#details")
    page.click(page.labels()["v137"])
    assert "The first that fails" in page.text("#details")


def test_a_bisection_of_numbers(look, page):
    script = "n=${1#v}; echo $((n < 60 ? 100 + n % 3 : 150 + n % 3))"
    look(
        "bisect", write_lines("items", VERSIONS), "--measure", box=["sh", "-c", script, "sh", "{}"]
    )
    assert "v60: median 150" in page.text("#lists")


@pytest.mark.parametrize("extra", [b"", b"\xff\x00"], ids=["text", "bytes"])
def test_a_reduced_file(look, page, extra):
    wanted = f"  if (x) {MARKUP}"
    Path("input.c").write_bytes(b"int main() {\n" + wanted.encode() + extra + b"\n  return 0;\n}\n")
    look(
        "reduce",
        "input.c",
        "-o",
        "small.c",
        "--reliable",
        "--invert",
        box=["grep", "-qaF", wanted, "{file}"],
    )
    assert page.save("reduced-input.c").read_bytes() == Path("small.c").read_bytes()
    assert ("3c 2f 73" if extra else wanted) in page.copy("#lists section + section")


def test_a_reduced_list(look, page):
    write_lines("hidden", ["v17\tv120"])
    look("reduce", "--items", write_lines("items", VERSIONS), "--simulate", "hidden")
    assert {"v17", "v120"} <= page.labels().keys()
    page.find("v18")
    assert "Item 18 of 200: removed" in page.text("#details")


def test_results_in_python(library, page):
    results = {
        "7": library.bisect(range(20), lambda n: n >= 7),
        "crash": library.reduce("a b crash c", lambda text: "crash" in text),
        "'c' at 2": library.reduce(list("abcd"), lambda items: "c" in items),
        "b": library.shuffle("abc", lambda items: "ba" in "".join(items).replace("c", "")),
        "x": library.conflicts("wxyz", lambda items: {"x", "z"} <= {*items}),
    }
    for name, result in results.items():
        Path("page.html").write_text(result.to_html())
        page.open("page.html")
        assert name in page.labels() and result.summary in page.text("#lists")
        assert page.faults() == []
