"""No run damages a file that it reads."""

import os
import re
import stat
import subprocess
from pathlib import Path

import pytest

FILES = {
    "items": "a\nb\nc\n",
    "needs": "a\tb\n",
    "hidden": "a\tc\n",
    "terms": "f(a)\n",
    "alphabet": "a/0\n",
    "map": "a b\n",
    "net": "a b\nb c\n",
    "old": "(a:1,b:1,c:1);",
    "tree": "((a:1,b:1):1,c:1,d:1);",
    "gates": "x, 0\ny, !x\n",
    "tried": "x=1\n",
    "empty": "",
}


def unchanged():
    return all(Path(name).read_text() == text for name, text in FILES.items())


@pytest.fixture(autouse=True)
def folder(program):
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize("option", ["-o", "--html", "--report", "--journal", "--sheet"])
@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("conflicts items --simulate hidden", "items"),
        ("conflicts items --simulate hidden", "hidden"),
        ("conflicts items --needs needs -- true", "needs"),
        ("conflicts items --needs empty -- true", "empty"),
        ("circuit learn --simulate gates --counterexamples tried", "tried"),
        ("graph --ask count --known map --simulate net", "map"),
        ("tree --simulate tree --add-to old", "old"),
    ],
)
def test_no_input_is_written(inquest, command, path, option):
    Path("link").symlink_to(path)
    os.link(path, "twin")
    words, dashes, box = command.partition(" -- ")
    for name in (path, "link", "twin"):
        if option == "-o" and path in ("map", "old"):
            name = f"{name} --report {name}"  # by itself, it would be an update
        arguments = f"{words} {option} {name}{dashes}{box}".split()
        assert re.search("would overwrite|the same file", inquest(*arguments, status=2).stderr)
    assert unchanged()


@pytest.mark.parametrize(
    "command",
    [
        "grammar learn --examples terms --examples empty -o terms -- true",
        "grammar learn --alphabet alphabet -o alphabet -- true",
        "verify map --items items --ask count --simulate net -o items",
        "graph --ask count --known net --simulate net -o net",
        "grammar convert terms -o terms",
    ],
)
def test_the_other_inputs(inquest, command):
    assert "would overwrite the input" in inquest(*command.split(), status=2).stderr
    assert unchanged()


def test_standard_input_may_be_a_file(program, inquest):
    with open("items") as items:
        done = subprocess.run([program, "conflicts", "-", "-o", "items", "--", "true"], stdin=items)
    assert done.returncode == 2 and unchanged()
    twice = inquest("conflicts", "-", "--needs", "-", "--", "true", input="a\nb\n", status=2)
    assert "only once" in twice.stderr


@pytest.mark.parametrize(
    ("items", "box"),
    [
        ("a\n", ["cat", "main.c"]),
        ("a\n", ["env", "--unset=main.c", "true"]),
        ("a\n", ["sh", "-c", "cat <./main.c; true"]),
        ("main.c\n", ["cat"]),
        ("a\t-n\tmain.c\n", ["cat"]),
        ("main\n", ["sh", "-c", 'cat "$1.c"']),
        ("a\n", ["sh", "-c", "cat *.c"]),
        ("a\n", ["sh", "-c", "echo >>main.c"]),
        ("a\n", ["sh", "build.sh"]),
        ("a\n", ["sh", "-c", 'cat "$0/main.c"', "."]),
    ],
)
def test_files_that_the_black_box_is_given(inquest, items, box):
    Path("items").write_text(items)
    Path("main.c").write_text("int x;")
    Path("build.sh").write_text('cc "$@" -S -o /dev/null main.c')
    said = inquest("conflicts", "items", "-o", "main.c", "--", *box, status=2).stderr
    assert "would overwrite main.c" in said and Path("main.c").read_text() == "int x;"


def test_a_file_in_the_folder_that_a_script_enters(inquest):
    Path("items").write_text("a\n")
    Path("src").mkdir()
    Path("src/main.c").write_text("int x;")
    box = ["sh", "-c", "cd src && cat main.c"]
    inquest("conflicts", "items", "-o", "src/main.c", "--", *box, status=2)
    assert Path("src/main.c").read_text() == "int x;"


@pytest.mark.parametrize("script", ['out=$1; [ "$out" != a ]', 'for out in "$@"; do exit 1; done'])
def test_a_variable_is_no_file(inquest, script):
    Path("items").write_text("a\n")
    Path("out").write_text("from yesterday")
    inquest("conflicts", "items", "-o", "out", "--", "sh", "-c", script)
    assert Path("out").read_text() == "a\n"


def test_a_file_that_a_placeholder_names(inquest):
    Path("items").write_text("a\nb\nc\n")
    Path("b.fa").write_text(">b")
    done = inquest("tree", "items", "-o", "b.fa", "--", "cmp", "{1}.fa", "{2}.fa", status=2)
    assert "the item 'b' names" in done.stderr and Path("b.fa").read_text() == ">b"


def test_only_a_finished_run_updates_a_tree(inquest):
    spine = "".join(f"(n{number}:1," for number in range(30))
    Path("tree").write_text(f"{spine}(a:1,b:1):1,c:1{'):1' * 30};")
    command = ["tree", "--simulate", "tree", "--exact", "--add-to", "old"]
    whole = inquest(*command).stdout
    done = inquest(*command, "-o", "old", "--budget", 40, "--journal", "j", status=4)
    assert "n0" in done.stdout and "old is left as it was" in done.stderr
    while done.returncode == 4:
        assert Path("old").read_text() == FILES["old"]
        resume = done.stderr.rpartition("to go on: ")[2]
        done = subprocess.run(resume, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stdout, Path("old").read_text()) == (0, "", whole)


def test_only_a_finished_run_updates_a_map(inquest):
    command = ["graph", "--ask", "any", "--known", "map", "--simulate", "net", "-o", "./map"]
    assert "left as it was" in inquest(*command, "--budget", 1, status=4).stderr and unchanged()
    inquest(*command)
    assert Path("map").read_text().split() == FILES["net"].split()


@pytest.mark.parametrize(
    ("text", "command", "words"),
    [
        ("(a,b,c);\n(a,c,b);\n", "tree --simulate tree --add-to", "all its trees but the first"),
        ("a b 7\n", "graph --ask any --simulate net --known", "its weights"),
        ("a b\nb z\n", "graph items --ask any --simulate net --known", "its vertices"),
        ("(a,b,c);", "tree --simulate tree --encoding latin1 --add-to", "its encoding"),
    ],
)
def test_an_update_loses_nothing_that_it_did_not_read(inquest, text, command, words):
    Path("file").write_text(text)
    assert words in inquest(*command.split(), "file", "-o", "file", status=2).stderr
    assert Path("file").read_text() == text


def test_a_dangling_link_is_written_through(inquest):
    command = ["conflicts", "--simulate", "hidden", "-o"]
    Path("folder").mkdir()
    Path("link").symlink_to("folder/link")
    Path("folder/link").symlink_to("result")
    said = inquest(*command, "link", "--report", "folder/result", status=2).stderr
    assert "the same file" in said
    inquest(*command, "link")
    assert Path("link").is_symlink() and Path("folder/result").read_text() == FILES["hidden"]

    for name, target in {"loop": "loop", "astray": "no/where"}.items():
        Path(name).symlink_to(target)
        said = inquest(*command, name, status=2).stderr
        assert said.startswith(f"inquest: cannot write {name}") and Path(name).is_symlink()


def test_a_file_keeps_its_mode_whatever_the_umask(inquest):
    Path("empty").chmod(0o664)
    inquest("conflicts", "--simulate", "hidden", "-o", "empty", umask=0o077)
    assert stat.S_IMODE(Path("empty").stat().st_mode) == 0o664


def test_standard_output_by_its_path(program):
    line = f"({program} conflicts --simulate hidden -o /dev/stdout; echo end) >log"
    subprocess.run(line, shell=True, check=True)
    assert Path("log").read_text() == FILES["hidden"] + "end\n"


@pytest.mark.parametrize("name", ["result.tsv.gz", "result.xlsx"])
def test_a_name_does_not_belie_its_content(inquest, name):
    assert name in inquest("conflicts", "--simulate", "hidden", "-o", name, status=2).stderr


def test_a_resume_command_says_what_it_lacks(program):
    line = f"{program} conflicts <(cat items) --needs - --budget=1 -- true <needs"
    said = subprocess.run(["bash", "-c", line], capture_output=True, text=True).stderr
    assert re.search(r"same standard input, with your <\(...\) again in place of /dev/fd/\d+", said)


def test_every_file_is_declared_and_opened_in_one_way(root):
    for source in (root / "src/cli").rglob("*.[ch]"):
        text = source.read_text()
        assert not re.search(r'CLI_TEXT\("[^"]*", "(FILE|GRAPH|TREE|ITEMS)"', text), source
        assert "inq_source_open" not in text or source.name == "files.c", source
