"""`circuit fit` and `circuit predict` from outside, against a plain simulator and BoolNet."""

import csv
import itertools
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RULES = {
    "ligand": "0",
    "drug": "0",
    "receptor": "ligand & !brake",
    "kinase": "receptor & !drug",
    "memory": "kinase | helper",
    "helper": "memory",
    "brake": "kinase & drug | helper & !ligand",
    "repressor": "!memory",
}
SINGLE = [{gene: level} for gene in RULES for level in (0, 1)]
DOUBLE = [a | b for a, b in itertools.combinations(SINGLE, 2) if a.keys() != b.keys()]
WORKER = """
import json, sys
sys.path.insert(0, sys.argv[1])
from test_commands import RULES, settle
for line in sys.stdin:
    question = json.loads(line)
    assert len(question["fixed"]) <= 2 and "helper" not in question["fixed"]
    assert question["fixed"].get("brake") != 1
    answer = settle(RULES, question["fixed"])
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
"""


def settle(rules, fixed):
    python = {gene: rule.replace("!", "~") for gene, rule in rules.items()}
    states = [{gene: fixed.get(gene, 0) for gene in rules}]
    while states[-1] not in states[:-1]:
        states.append({g: fixed.get(g, eval(python[g], {}, states[-1]) & 1) for g in rules})
    cycle = states[states.index(states[-1]) :]
    return {g: cycle[0][g] if all(s[g] == cycle[0][g] for s in cycle) else None for g in rules}


def rules_of(bnet):
    return dict(line.split(", ") for line in bnet.splitlines()[1:] if not line.startswith("#"))


def assert_predicts(rules):
    for fixed in SINGLE + DOUBLE[::7]:
        steady = {gene: level for gene, level in settle(RULES, fixed).items() if level is not None}
        assert steady.items() <= settle(rules, fixed).items(), fixed


def report():
    return json.loads(Path("report.json").read_text())


@pytest.fixture
def model(program):
    Path("genes.txt").write_text("".join(f"{gene}\n" for gene in RULES))
    Path("model.bnet").write_text("".join(f"{gene}, {rule}\n" for gene, rule in RULES.items()))
    return "model.bnet"


def write_table(heading, describe, words=("0", "1", "NA"), **dialect):
    with open("table.csv", "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, **dialect)
        writer.writerow([*heading, *RULES])
        for fixed in [{}, *SINGLE, *DOUBLE]:
            levels = settle(RULES, fixed).values()
            writer.writerow([*describe(fixed), *(words[2 if v is None else v] for v in levels)])


def write_plain_table():
    write_table(["fixed"], lambda fixed: [" ".join(f"{g}={v}" for g, v in fixed.items())])


def test_predictions_match_a_plain_simulator(inquest, model):
    chance = random.Random(1)
    genes, unsteady = list(RULES), 0
    write_plain_table()
    for _ in range(5):
        literals = (chance.choice(["", "!"]) + chance.choice(genes) for _ in itertools.count())
        rules = {gene: "{} & {} | {}".format(*itertools.islice(literals, 3)) for gene in genes}
        Path("random.bnet").write_text("".join(f"{g}, {rule}\n" for g, rule in rules.items()))
        arguments = ["random.bnet", "--experiments", "table.csv", "--format", "json"]
        for row in json.loads(inquest("circuit", "predict", *arguments).stdout):
            assert row["values"] == settle(rules, row["fixed"])
            unsteady += None in row["values"].values()
    assert unsteady
    lines = inquest("circuit", "predict", model, "--fix", "helper=1", "--fix", "drug KO").stdout
    assert "repressor\t0\n" in lines and "brake\t1\n" in lines
    assert "no wire 'x'" in inquest("circuit", "predict", model, "--fix", "x=1", status=2).stderr


def test_a_worker_within_its_limits(inquest, model):
    wires = Path("genes.txt").read_text().replace("brake", "brake\tonly-0")
    Path("genes.txt").write_text(wires)
    limits = ["--max-fixed", 2, "--rounds", 3, "--budget", 100, "--unfixable", "helper"]
    worker = ["--worker", "--", sys.executable, "-B", "-c", WORKER, Path(__file__).parent]
    done = inquest("circuit", "fit", "genes.txt", *limits, "--report", "report.json", *worker)
    assert (report()["questions"], report()["rounds"], report()["verdict"]) == (100, 3, "fitted")
    assert [forecast["round"] for forecast in report()["forecasts"]] == [0, 2, 3]
    assert "round 3: predicted" in done.stderr
    assert settle(rules_of(done.stdout), {"memory": 1}) == settle(RULES, {"memory": 1})


def test_knock_outs_only(inquest, model):
    inquest("circuit", "fit", "genes.txt", "--fix-to", 0, "--sheet", "sheet.csv", status=4)
    assert {*re.findall(r"=(\d)", Path("sheet.csv").read_text())} == {"0"}


def edit_sheet(change):
    with open("sheet.csv", newline="", encoding="utf-8-sig") as file:
        rows = [*csv.DictReader(file)]
    change(rows)
    with open("sheet.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, [*rows[0]])
        writer.writeheader()
        writer.writerows(rows)


def do_experiments(rows):
    for row in rows:
        cells = (row[heading] for heading in row if heading.startswith("fixed"))
        fixed = {cell[:-2]: int(cell[-1]) for cell in cells if cell}
        for gene, level in settle(RULES, fixed).items():
            row[f"value of {gene}"] = "NA" if level is None else level


def test_no_row_of_a_sheet_is_lost(inquest, model):
    def spoil(rows):
        for row in rows[1:6]:
            row["value of repressor"] = row["value of kinase"] = 1
        rows.reverse()

    plan = ["circuit", "fit", "genes.txt", "--rounds", 3, "--report", "report.json"]
    fit = [*plan, "--sheet", "sheet.csv"]
    for _ in range(3):
        inquest(*fit, status=4)
        edit_sheet(do_experiments)
    assert inquest(*fit).stdout == inquest(*plan, "--simulate", model).stdout

    # Later rounds stand, whatever would be chosen now.
    edit_sheet(spoil)
    Path("known.sif").write_text("drug -1 kinase\n")
    Path("genes.txt").write_text(Path("genes.txt").read_text().replace("drug", "drug\tunfixable"))
    assert "not been used" not in inquest(*fit, "--known", "known.sif").stderr
    assert report()["experiments"] == 48
    assert "18 answered rows have not been used" in inquest(*fit, "--round", 10).stderr


def test_open_rows_stand_unless_a_limit_forbids_them(inquest, model):
    def list_wells(*options):
        inquest("circuit", "fit", "genes.txt", "--sheet", "sheet.csv", "--pipetting", "wells.csv",
                *options, status=4)  # fmt: skip
        return [*csv.DictReader(Path("wells.csv").read_text().splitlines())]

    list_wells()
    edit_sheet(do_experiments)
    wells = list_wells()
    Path("known.sif").write_text("drug -1 kinase\nmemory -1 repressor\n")
    assert list_wells("--known", "known.sif") == wells
    spoilt = {well["pool"] for well in wells if well["item"] == "drug"}
    fewer = list_wells("--unfixable", "drug")
    assert spoilt and [well for well in fewer if well["plate"] == "2"] == [
        well for well in wells if well["pool"] not in spoilt
    ]
    assert len({well["pool"] for well in fewer}) == 16
    assert all(well["item"] != "drug" for well in fewer)


def test_every_black_box_gives_the_same_network(inquest, program, model):
    fit = ["circuit", "fit", "genes.txt", "--budget", 60]
    simulated = inquest(*fit, "--simulate", model).stdout
    served = inquest(*fit, "-j", 2, "--worker", "--", program, "serve", "--simulate", model)
    script = f"'{program}' circuit predict {model} --fix \"$(tr '\\t\\n' '=,' < \"$1\")\""
    assert served.stdout == simulated == inquest(*fit, "--", "sh", "-c", script).stdout


def test_more_rounds_reuse_the_earlier_ones(inquest, model):
    fit = ["circuit", "fit", "--simulate", model, "--journal", "j.db", "--report", "report.json"]
    inquest(*fit, "--rounds", 2)
    assert_predicts(rules_of(inquest(*fit, "--rounds", 10).stdout))
    assert (report()["reused"], report()["questions"]) == (32, 128)


def test_a_command_that_ignores_its_arguments(inquest, model):
    done = inquest("circuit", "fit", "genes.txt", "--", "printf", "drug\t0\\n%.0s", status=3)
    assert "all alike" in done.stderr and not done.stdout


def test_tables_as_people_write_them(inquest, model):
    def names(fixed, level):
        return ", ".join(gene for gene in fixed if fixed[gene] == level)

    def words(fixed):
        return " + ".join(f"{gene} {['KO', 'OE'][level]}" for gene, level in fixed.items())

    write_plain_table()
    fit = ["circuit", "fit", "--experiments", "table.csv"]
    plain = inquest(*fit).stdout
    assert_predicts(rules_of(plain))
    write_table(["Sample", "Genotype"], lambda f: [7, words(f) or "WT"], ("off", "ON", ""))
    assert inquest(*fit).stdout == plain
    write_table(["Knock-out", "OE"], lambda f: [names(f, 0), names(f, 1)], delimiter=";")
    assert inquest(*fit).stdout == plain
    switches = [(gene, level) for gene in RULES for level in (0, 1)]
    heading = [f"OE_{gene}" if level else f"{gene} KO" for gene, level in switches]
    write_table(heading, lambda f: [int(f.get(g) == v) for g, v in switches], ("0.0", "1.0", "nan"))
    assert inquest(*fit).stdout == plain


def test_columns_that_could_be_overlooked(inquest, model):
    Path("table.csv").write_text("No,rep,KO,NO,NOS\n1,1,,1,1\n2,1,NOS,0,0\n3,1,drug,1,1\n")
    done = inquest("circuit", "fit", "--experiments", "table.csv")
    assert [*rules_of(done.stdout)] == ["NO", "NOS", "drug"]
    assert "no experiment has read these wires: drug\n" in done.stderr

    predict = ["circuit", "predict", model, "--experiments", "table.csv"]
    Path("table.csv").write_text("KO\ndrug\nmemory\n")
    assert len(inquest(*predict).stdout.splitlines()) == 3
    Path("table.csv").write_text("KO,ligand,repressor\ndrug,1,1\n")
    assert "fix nothing; the model predicts 1 of 2" in inquest(*predict).stderr


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("fixed,a,b\na=1,1,0.73\n", "table.csv:2: '0.73' in the column 'b'"),
        ("fixed,a,b\na,1,0\n", "table.csv:2: 'a' does not say how"),
        ("fixed,a,b\na=1 a=0,1,0\n", "both 0 and 1"),
        ("fixed,a,b\na=1,b=0,1,0\n", "more cells than the header"),
        ("fixed,a,a\na=1,1,0\n", "two columns"),
        ("fixed,a,b\nA=1,1,0\n", "spell them alike"),
        ("what,a,b\nx,1,0\n", "no experiment fixes a wire"),
        ("fixed,a,b\na=1,,\n", "no experiment has a reading"),
        ("", "expected a header"),
    ],
)
def test_a_bad_table(inquest, table, words):
    Path("table.csv").write_text(table)
    assert words in inquest("circuit", "fit", "--experiments", "table.csv", status=2).stderr


def test_options_that_do_not_apply(inquest, model):
    write_plain_table()
    fit = ["circuit", "fit", "genes.txt"]
    done = inquest(*fit, "--experiments", "table.csv", "--rounds", 2, status=2)
    assert "only with a black box" in done.stderr
    assert "name a black box" in inquest(*fit, status=2).stderr
    Path("genes.txt").write_text("drug\thidden\n")
    assert "'hidden'" in inquest(*fit, "--simulate", model, status=2).stderr


def test_known_edges_settle_what_the_table_cannot(inquest):
    """Nothing tells whether c follows a or b, as b is never fixed."""
    rows = ["none,0,0,0", "a=1,1,1,1", "a=0,0,0,0"] * 8
    Path("table.csv").write_text("\n".join(["fixed,a,b,c", *rows]))
    fit = ["circuit", "fit", "--experiments", "table.csv", "--format", "csv"]
    edges = [*csv.DictReader(inquest(*fit).stdout.splitlines())]
    assert len(edges) == 2 and all(float(edge["firmness"]) < 0.9 for edge in edges)
    for text in (
        "a\t1\tb\nb\t1\tc\nb\t-1\tz\n",
        "a activates b\nb pp c z\n",
        "To;From\nb;a\nc;b\nz;b",
    ):
        Path("edges").write_text(text)
        done = inquest(*fit, "--allowed", "edges")
        assert done.stdout.splitlines()[1:] == ['"a","b",activates,1', '"b","c",activates,1']
        assert "left out 1 edge" in done.stderr
    Path("edges").write_text("a,c,+\nc,b,+\nc,a,-\n")
    done = inquest(*fit, "--known", "edges")
    assert '"c","b"' in done.stdout and "known edges: c -> a\n" in done.stderr


def test_a_poor_model_says_so(inquest):
    chance = random.Random(1)
    rows = [f"g{n % 6}=1," + ",".join(chance.choices("01", k=6)) for n in range(60)]
    Path("table.csv").write_text("\n".join(["fixed,g0,g1,g2,g3,g4,g5", *rows]))
    done = inquest("circuit", "fit", "--experiments", "table.csv", "--report", "report.json")
    assert report()["verdict"] == "poor" and "POOR" in done.stderr and "poor" in done.stdout


def test_boolnet_loads_both_formats(inquest, model):
    rscript = shutil.which("Rscript")
    if not rscript or subprocess.run([rscript, "-e", "library(BoolNet)"]).returncode:
        pytest.skip("needs BoolNet")
    names = {"ligand": "IL-2", "drug": "all", "kinase": "14-3-3 <ζ>", "helper": "compartment"}
    aliases = "".join(f"# inquest: alias {gene} {name}\n" for gene, name in names.items())
    Path(model).write_text(aliases + Path(model).read_text() + "always, 1\n")
    for output in "found.bnet", "found.sbml":
        inquest("circuit", "fit", "--simulate", model, "--budget", 200, "-o", output)
        lines = inquest("circuit", "predict", output, "--fix", "14-3-3 <ζ>=1").stdout
        assert "compartment\t1\n" in lines and "IL-2\t0\n" in lines
    script = """library(BoolNet)
        for (net in list(loadNetwork("found.bnet"), loadSBML("found.sbml"))) {
            on <- as.integer(grepl("^memory|^receptor", net$genes))
            cat(sort(paste0(net$genes, "=", stateTransition(net, on))), "\\n")
        }"""
    said = subprocess.run([rscript, "-e", script], capture_output=True, text=True, check=True)
    first, second = (
        dict(re.findall(r"(14_3_3|[a-z]{3,})\w*=(\d)", line)) for line in said.stdout.splitlines()
    )
    assert first == second and {*first.values()} == {"0", "1"}
    assert {gene for gene in first if first[gene] == "1"} == {"compartment", "14_3_3", "always"}


def test_feedback_points_to_fit(inquest, model):
    assert "'circuit fit'" in inquest("circuit", "learn", "--simulate", model, status=2).stderr


def test_python(inquest, library, model):
    found = library.fit_network(RULES, lambda fixed: settle(RULES, fixed), budget=160)
    assert found.write() == inquest(
        "circuit", "fit", "genes.txt", "--simulate", model, "--budget", 160
    ).stdout  # fmt: skip
    assert found.verdict == "fitted" and found.cost.rounds == 5 and found.forecasts[-1].round == 5
    assert found.predict({"helper": 1}) == settle(RULES, {"helper": 1})
    assert found.to_networkx().edges["memory", "repressor"]["sign"] == "inhibits"
    assert "Predicted before" in found.to_html()

    write_plain_table()
    done = [(fixed, settle(RULES, fixed)) for fixed in [{}, *SINGLE, *DOUBLE]]
    known = [("ligand", "receptor", 1), ("memory", "helper")]
    from_pairs = library.fit_network(experiments=done, known=known)
    assert from_pairs.rules == library.fit_network(experiments="table.csv", known=known).rules
    assert_predicts(from_pairs.rules)
    with pytest.raises(library.BoxBroke, match="not among the wires"):
        library.fit_network(RULES, lambda _: {"stranger": 1}, journal=False)


def test_the_example_and_its_page(program, root, tmp_path):
    demo = [root / "examples/gene-network/demo.sh", program, tmp_path]
    said = subprocess.run(demo, capture_output=True, text=True, check=True)
    truth = rules_of((root / "examples/gene-network/cell.bnet").read_text())
    found = rules_of(Path("model.bnet").read_text())
    for gene in truth:
        assert settle(found, {gene: 1}) == settle(truth, {gene: 1})
    page = (root / "docs/gene-networks.md").read_text()
    assert said.stderr.count("awaits") == 3
    assert all(f"\n{gene}, {rule}\n" in page for gene, rule in found.items())

    # A finished sheet is a table of experiments.
    again = [program, "circuit", "fit", "genes.txt", "--experiments", "plates.csv"]
    assert "96 experiments" in subprocess.run(again, capture_output=True, text=True).stderr


def test_what_a_model_fails_to_explain_is_not_excused_as_noise(library):
    genes = [f"g{number}" for number in range(10)]

    def cell(fixed):
        """One edge is real, and the other genes follow no simple rule."""
        chance = random.Random(str(sorted(fixed.items())))
        levels = {gene: int(chance.random() < 0.15) for gene in genes}
        return {**levels, "g0": 0, "g1": fixed.get("g0", 0), **fixed}

    settings = [
        dict(zip(pair, levels, strict=True))
        for pair in itertools.combinations(genes, 2)
        for levels in itertools.product((0, 1), repeat=2)
    ]
    from_table = library.fit_network(genes, experiments=[(each, cell(each)) for each in settings])
    asked = library.fit_network(genes, cell, rounds=2, round=40, journal=False)
    for model in from_table, asked:
        assert model.edges and model.verdict == "poor" and model.score < 0.6
