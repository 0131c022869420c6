"""partition --ask same, and deduplicate() in Python."""

import collections
import csv
import gzip
import hashlib
import io
import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

SAME = ("--ask", "same")
BOOKS = [{"b1", "b2", "b6", "b11"}, {"b4", "b5", "b10"}, {"b7", "b8"}, {"b3"}, {"b9"}, {"b12"}]


@pytest.fixture
def books(root):
    return root / "examples/deduplicate/books.csv"


@pytest.fixture
def known(books):
    return "--simulate", books.with_name("groups.txt")


def is_one_book(a, b):
    return any({a, b} <= group for group in BOOKS)


def groups_in(table):
    groups = collections.defaultdict(set)
    for row in csv.DictReader(io.StringIO(table)):
        groups[row["group"]].add(row["id"])
    return sorted(groups.values(), key=len, reverse=True)


def pairs_in(lines):
    return {
        pair
        for line in lines.splitlines()
        for pair in itertools.combinations(sorted(line.split("\t")), 2)
    }


def test_sheets_show_the_text_and_outvote_a_wrong_yes(inquest, books, program):
    command = [program, "partition", books, *SAME, "--sheet", "pairs.csv"]
    lies = []
    for _ in range(10):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 4:
            break
        header, *rows = csv.reader(Path("pairs.csv").read_text("utf-8-sig").splitlines())
        for row in (row for row in rows if not row[header.index("same")]):
            names = [cell for cell in row if any(cell in group for group in BOOKS)]
            if set(names) == {"b1", "b3"}:
                lies.append(row)
            row[header.index("same")] = "yes" if is_one_book(*names) or row in lies else "no"
        with open("pairs.csv", "w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
    assert done.returncode == 0, done.stderr
    assert groups_in(done.stdout) == BOOKS
    assert "The Descent of Man" in " ".join(lies[0])


def test_a_table_comes_back_as_it_was(inquest):
    rows = ["Name;group;Note", ' Zoë ;007;"two\nlines; ""quoted"""', "Zoe;=1+1", "Zoe;1,5;"]
    Path("in.csv").write_bytes(("\ufeff" + "\r\n".join(rows)).encode())
    Path("known").write_text("1\t3\n")
    done = inquest("partition", "in.csv", *SAME, "--simulate", "known", "-o", "out.csv")
    ends = [";group_2", ";1", ";;2", ";1"]
    expected = "".join(f"{row}{end}\r\n" for row, end in zip(rows, ends, strict=True))
    assert Path("out.csv").read_bytes() == ("\ufeff" + expected).encode()
    assert "numbered from 1" in done.stderr


def test_a_title_above_the_header_is_no_header(inquest):
    titles = "Members,,\n,,\nas of May,,\n"
    Path("in.csv").write_text(f"{titles}id,name,town\n1,Zoe,Ulm\n2,,\n3,Zoë,Ulm\n")
    Path("known").write_text("1\t3\n")
    done = inquest("partition", "in.csv", *SAME, "--simulate", "known")
    assert done.stdout == f"{titles}id,name,town,group\n1,Zoe,Ulm,1\n2,,,2\n3,Zoë,Ulm,1\n"


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ("Title\nid,name\n1,a\n", [], "in.csv:2: this row has 2 cells"),
        ("id,name\n", [], "no records below the header"),
        ("id,name\n1,a\n1,b\n", ["--id", "id"], "in.csv:3: the name '1' comes twice"),
        ("id,name\n1,a\n", ["--id", "key"], "no column has the heading 'key'"),
        ('id,name\n1,"a\n', [], "never closed"),
        ("id,name\n1,a\n", ["--method", "search"], "does not apply"),
        ("id,name\n1,a\n", ["--error-rate", "0.1"], "needs --simulate"),
    ],
)
def test_bad_input_is_refused(inquest, table, options, words):
    Path("in.csv").write_text(table)
    assert words in inquest("partition", "in.csv", *SAME, *options, "--", "true", status=2).stderr


def test_other_kinds_refuse_these_options(inquest, books):
    done = inquest("partition", books, "--ask", "any", "--exhaustive", "--", "true", status=2)
    assert "only to --ask same" in done.stderr


WORKER = """import json, sys
for line in sys.stdin:
    question = json.loads(line)
    (_, _, a), (_, _, b) = question["records"]
    print(json.dumps({"id": question["id"], "answer": a == b}), flush=True)"""


@pytest.mark.parametrize(
    "box",
    [
        ["-j", "3", "--", "sh", "-c", 'test "$(echo "$1" | cut -f3)" = "$(echo "$2" | cut -f3)"'],
        ["--worker", "--", sys.executable, "-c", WORKER],
        ["--launcher", "env", "--worker", "--", sys.executable, "-c", WORKER],
    ],
)
def test_programs_see_each_cell_in_its_place(inquest, box):
    Path("in.csv").write_text('id,a,b,c\nr1,,x,1\nr2,"y\ty",,1\nr3,z,z,2\nr4,,,2\nr5,1,1,\n')
    done = inquest("partition", "in.csv", *SAME, "--format", "lines", *box)
    assert done.stdout == "r1\tr2\nr3\tr4\nr5\n"


@pytest.mark.parametrize("box", [["true"], ["false"], ["sh", "-c", "exit 125"]])
def test_a_constant_judge_is_refused(inquest, books, box):
    assert inquest("partition", books, *SAME, "--", *box, status=3).stdout == ""


def test_a_coin_is_refused(inquest):
    Path("known").write_text("".join(f"a{i}\tb{i}\tc{i}\n" for i in range(40)))
    done = inquest("partition", *SAME, "--simulate", "known", "--error-rate", "0.5", status=3)
    assert "too erratic" in done.stderr


def test_a_run_says_when_errors_could_hide_its_groups(inquest):
    names = [f"{number * 7919 % 10007:04}" for number in range(90)]
    Path("known").write_text("".join("\t".join(names[i::30]) + "\n" for i in range(30)))
    command = ["partition", *SAME, "--simulate", "known", "--error-rate"]
    assert "errs too often to tell groups of up to" in inquest(*command, "0.1").stderr
    assert "errs too often" not in inquest(*command, "0.002").stderr


def test_a_run_bounds_the_duplicates_that_it_missed(inquest):
    texts = [hashlib.sha256(bytes([number])).hexdigest()[:24] for number in range(250)]
    texts += texts[:40]
    Path("items").write_text("".join(f"r{i}\t{text}\n" for i, text in enumerate(texts)))
    Path("known").write_text("".join(f"r{i}\tr{i + 250}\n" for i in range(40)))
    command = ["partition", "items", *SAME, "--simulate", "known", "--report", "report.json"]
    assert "210 records stand alone, and by a sample" in inquest(*command).stderr
    assert 0 < json.loads(Path("report.json").read_text())["most_missed"] < 150
    assert "could not prove" in inquest(*command, "--error-rate", 0.03).stderr
    assert "similar pairs are done" in inquest(*command, "--budget", 500, status=4).stderr
    assert "stand alone" not in inquest(*command, "--exhaustive").stderr


def test_the_terminal_shows_records_side_by_side(inquest):
    Path("in.csv").write_text("id,name,town\nr1,東京 Tower,Minato\nr2,Tokyo\x1b Tower,Minato\n")
    done = inquest("partition", "in.csv", *SAME, "--interactive", input="n\nu\ny\n")
    shown = (
        "        r1         | r2\n  name  東京 Tower | Tokyo  Tower\n  town  Minato     = Minato\n"
    )
    assert shown in done.stderr
    assert groups_in(done.stdout) == [{"r1", "r2"}]


def test_an_unfinished_run_prints_the_groups_so_far(inquest, books, known):
    done = inquest("partition", books, *SAME, *known, "--budget", 3, status=4)
    groups = groups_in(done.stdout)
    assert len(BOOKS) < len(groups) < 12
    assert all(any(group <= book for book in BOOKS) for group in groups)


def test_doubts_are_listed_in_a_file_the_report_and_the_page(inquest):
    Path("items").write_text("a\t=Moby Dick\nb\tMoby-Dick\nc\tMoby Dick.\nd\tEmma\n")
    judge = 'case "$1$2" in =*-*|=*.|"$1$1") exit 0;; esac; exit 1'
    outputs = ["--doubtful", "doubts.csv", "--report", "report.json", "--html", "page.html"]
    done = inquest("partition", "items", *SAME, *outputs, "--", "sh", "-c", judge)
    rows = list(csv.DictReader(Path("doubts.csv").read_text().splitlines()))
    report = json.loads(Path("report.json").read_text())
    listed = [doubt["items"] for doubt in report["result"]["doubtful"]]
    assert [[row["first"], row["second"]] for row in rows] == listed != []
    assert "'=Moby Dick" in {row["first text"] for row in rows}
    assert report["verdict"] == "some doubt"
    assert "doubtful: a and" in done.stderr
    assert "components" in Path("page.html").read_text()


def test_time_zones_group_as_their_files_do(root, program):
    folder = Path("/usr/share/zoneinfo")
    if not (folder / "US").is_dir():
        pytest.skip("needs tzdata with its older names")
    lines = subprocess.check_output([root / "examples/deduplicate-time-zones/demo.sh"], text=True)
    files = {name: (folder / name).read_bytes() for name in sorted(lines.split())}
    equal = {(a, b) for a, b in itertools.combinations(files, 2) if files[a] == files[b]}
    assert pairs_in(lines) == equal >= {("America/New_York", "US/Eastern")}


def test_published_citations(inquest, data):
    lines = gzip.decompress((data / "graphs/cora.tsv.gz").read_bytes()).decode().splitlines()
    groups = collections.defaultdict(list)
    with open("items", "w") as items:
        for number, (label, text) in enumerate(line.split("\t") for line in lines):
            groups[label].append(f"r{number}")
            print(f"r{number}", text, sep="\t", file=items)
    Path("known").write_text("".join("\t".join(group) + "\n" for group in groups.values()))
    box = ["--simulate", "known", "--error-rate", 0.03, "--budget", 3 * len(lines)]
    found = pairs_in(inquest("partition", "items", *SAME, *box).stdout)
    true = pairs_in(Path("known").read_text())
    assert 2 * len(found & true) / (len(found) + len(true)) > 0.98


def test_python_groups_dicts_and_equal_records(library, books):
    records = list(csv.DictReader(books.read_text().splitlines()))
    records += records[:1] * 2
    found = library.deduplicate(records, lambda a, b: is_one_book(a["id"], b["id"]))
    groups = [{record["id"] for record in group} for group in found.components]
    assert sorted(groups, key=len, reverse=True) == BOOKS
    assert found.labels[0] == found.labels[-1] == found.labels[-2]
    assert "components" in found.to_html()


def test_python_takes_a_similarity(library):
    def same(a, b):
        return a % 20 == b % 20

    plain = library.deduplicate(range(100), same, text=lambda _: "")
    guided = library.deduplicate(range(100), same, similarity=lambda a, b: 0.1 + 0.8 * same(a, b))
    assert plain.labels == guided.labels == [number % 20 for number in range(100)]
    assert 3 * guided.cost.questions < plain.cost.questions
    with pytest.raises(ZeroDivisionError):
        library.deduplicate(range(5), same, similarity=lambda a, b: a / 0)
    with pytest.raises(library.BudgetSpent) as spent:
        library.deduplicate(range(100), same, budget=50, journal=False)
    assert len(spent.value.result.labels) == 100


def test_a_wrong_yes_between_two_pairs_splits_neither(library):
    records = ["a1", "b1", "a2", "b2", "c1", "c2", "c3", "c4", "d1", "d2", "d3", "d4"]

    def judge(a, b):
        return a[0] == b[0] or {a, b} == {"a1", "b1"}

    found = library.deduplicate(records, judge, text=lambda _: "x", journal=False)
    assert list(found.labels) == ["abcd".index(record[0]) for record in records]


def test_many_pairs_with_useless_text_are_not_taken_for_errors(inquest):
    rng = random.Random(7)
    names = ["".join(rng.choices("abcdefghijklmnop", k=10)) for _ in range(1000)]
    pairs = {frozenset(names[i : i + 2]) for i in range(0, 300, 2)}
    Path("names").write_text("\n".join(names) + "\n")
    Path("truth").write_text(
        "\n".join([*sorted("\t".join(sorted(p)) for p in pairs), *names[300:]]) + "\n"
    )
    lines = inquest(
        "partition", "names", "--ask", "same", "--simulate", "truth"
    ).stdout.splitlines()
    assert {frozenset(line.split("\t")) for line in lines if "\t" in line} == pairs
