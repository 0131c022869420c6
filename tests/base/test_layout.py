"""The rules of docs/architecture.md that a program can check."""

import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import networkx

ROOT = Path(__file__).resolve().parents[2]
SOURCES = sorted([*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("include/**/*.h")])


def objects():
    """The object file of each source, as the build made it."""
    build = Path(os.environ["INQUEST"]).parent
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(ROOT / "src"):
            made = re.search(r" -o (\S+)", entry["command"])[1]
            yield str(source.relative_to(ROOT)), Path(entry["directory"]) / made


def symbols(files, option):
    """Each source with each of its symbols."""
    sources = {str(made): source for source, made in files.items()}
    listed = subprocess.check_output(["nm", "-gPA", option, *sources], text=True)
    return [(sources[made], name) for made, name in re.findall(r"^(.*): (\S+)", listed, re.M)]


def test_no_files_call_each_other_in_a_circle():
    files = dict(objects())
    home = {name: file for file, name in symbols(files, "--defined-only")}
    calls = networkx.DiGraph(
        (file, home[name]) for file, name in symbols(files, "-u") if name in home
    )
    assert len(calls) > 100
    circles = [group for group in networkx.strongly_connected_components(calls) if len(group) > 1]
    assert circles == []


def test_a_shared_type_name_has_one_meaning():
    homes = defaultdict(list)
    for path in SOURCES:
        for name in re.findall(
            r"^(?:}|typedef [^(\n]*?) ((?:inq|cli)_\w+);", path.read_text(), re.M
        ):
            homes[name].append(str(path.relative_to(ROOT)))
    assert len(homes) > 100
    repeated = {name: paths for name, paths in homes.items() if len(paths) > 1}
    assert repeated == {}


def test_the_library_names_no_flag():
    naming = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in SOURCES
        if "cli" not in path.parts
        for line in path.read_text().splitlines()
        if re.search(r'"[^"`]*(?<![<!\w-])--[a-z]{2}', line)  # other programs' are in backquotes
    ]
    assert naming == []


def test_learners_ask_through_the_query_layer():
    askers = {file for file, name in symbols(dict(objects()), "-u") if name == "inq_oracle_ask"}
    learners = {file for file in askers if not file.startswith(("src/oracle/", "src/cli/"))}
    assert learners == {"src/query/attempts.c", "src/tree/noisy/cache.c"}
