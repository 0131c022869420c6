"""Answers about a file that has changed are asked again, and no others."""

import json
import os
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

PLACES = {"a": 0, "b": 1, "c": 10, "d": 12, "e": 30}

# Prints the distance between the numbers in two files.
MEASURE = 'echo "$1 $2" >> asked; d=$(($(cat "$1") - $(cat "$2"))); echo "${d#-}"'

WAYS = {
    "names": ("genomes/{0}.fa", ["./measure"]),
    "fields": ("{0}\tgenomes/{0}.fa", ["./measure", "{1}", "{2}"]),
    "pattern": ("{0}", ["./measure", "genomes/{1}.fa", "genomes/{2}.fa"]),
    "script": ("{0}", ["sh", "-c", './measure genomes/"$1".fa "genomes/${2}.fa"']),
    "wrapper": ("{0}", ["sh", "wrapper.sh"]),
    "option": ("{0}\t--in=genomes/{0}.fa", ["sh", "-c", './measure "${1#*=}" "${2#*=}"']),
    "folders": ("{0}\tsamples/{0}", ["sh", "-c", 'cd samples; ../measure ../"$1"/* ../"$2"/*']),
}


def place(name, number):
    for path in (Path(f"genomes/{name}.fa"), Path(f"samples/{name}/reads")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{number:<3}\n")


def write_script(text):
    Path("measure").write_text(f"#!/bin/sh\n{text}\n")
    Path("measure").chmod(0o755)


class Study:
    """Learns a tree from the files, with a journal."""

    def __init__(self, inquest):
        self.inquest = inquest
        for name, number in PLACES.items():
            place(name, number)
        write_script(MEASURE)
        Path("wrapper.sh").write_text(
            'touch "$1.sketch"\n./measure "genomes/$1.fa" "genomes/$2.fa"\n'
        )

    def run(self, way, *options, names=PLACES, journal="j", status=0):
        line, command = WAYS[way]
        Path("items").write_text("".join(line.format(name) + "\n" for name in names))
        words = ["tree", "items", "--exact", "--journal", journal, "--report", "report", *options]
        done = self.inquest(*words, "--", *command, status=status)
        self.report = json.loads(Path("report").read_text())
        return done

    def fresh_result(self, way):
        return self.run(way, journal="fresh").stdout


@pytest.fixture
def study(inquest):
    return Study(inquest)


def rows(table):
    with closing(sqlite3.connect("j")) as database:
        return {key for (key,) in database.execute(f"SELECT key FROM {table}")}


@pytest.mark.parametrize("way", WAYS)
def test_only_the_answers_about_a_changed_item_are_asked_again(inquest, study, way):
    old = study.run(way).stdout
    listed = inquest("journal", "j").stdout.splitlines()
    about_b = [line for line in listed if {"b", "genomes/b.fa"} & {*line.replace(",", "").split()}]
    place("b", 20)
    done = study.run(way)
    assert "/b" in done.stderr and "changed" in done.stderr and study.report["reused"] > 0
    assert len(rows("set_aside")) == len(about_b) > 0
    assert old != done.stdout == study.fresh_result(way)
    assert study.run(way).stdout == done.stdout and study.report["questions"] == 0


@pytest.mark.parametrize("way", ["pattern", "folders"])
def test_copies_keep_their_answers(study, way, tmp_path_factory, monkeypatch):
    old = study.run(way).stdout
    copy = tmp_path_factory.mktemp("copy")  # not inside, where ../samples would be the original
    shutil.copytree(".", copy, copy_function=shutil.copy, dirs_exist_ok=True)
    monkeypatch.chdir(copy)
    Path("samples/a/.DS_Store").write_text("hidden")
    assert study.run(way).stdout == old and study.report["questions"] == 0


def test_a_change_that_keeps_size_and_time_is_seen(study):
    study.run("pattern")
    before = os.stat("genomes/b.fa")
    place("b", 20)
    os.utime("genomes/b.fa", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert study.run("pattern").stdout == study.fresh_result("pattern")


def test_an_item_that_sat_a_run_out_is_still_checked(study):
    study.run("pattern")
    place("b", 20)
    study.run("pattern", names="acde")
    assert study.run("pattern").stdout == study.fresh_result("pattern")


def test_a_file_that_was_missing_has_changed(study):
    write_script(
        MEASURE.replace('cat "$1"', 'cat "$1" || echo 5').replace('"$2")', '"$2" || echo 5)')
    )
    Path("genomes/b.fa").unlink()
    old = study.run("pattern").stdout
    place("b", 20)
    assert old != study.run("pattern").stdout == study.fresh_result("pattern")


@pytest.mark.parametrize("path", ["genomes/a.fa", "./measure"])
def test_a_file_that_has_gone_costs_no_answer(study, path):
    old = study.run("pattern").stdout
    Path(path).rename("away")
    assert f"{path}, which is missing" in study.run("pattern", status=2).stderr
    assert study.run("pattern", "--trust-journal").stdout == old


@pytest.mark.parametrize("way", ["pattern", "script", "wrapper"])
def test_a_changed_script_has_everything_asked_again(study, way):
    old = study.run(way).stdout
    write_script(MEASURE.replace("${d#-}", "${d#-}0"))
    done = study.run(way)
    assert study.report["reused"] == 0 and "measure has changed" in done.stderr
    assert old != done.stdout == study.fresh_result(way)


def test_a_script_on_the_path_or_in_an_argument(inquest, world, monkeypatch):
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    Path("bin").mkdir()
    Path("bin/tool").touch(0o755)
    learn = ["conflicts", "items", "--journal", "j", "--", "tool", "--bad=my list"]
    for test, bad, result in [("!", "i3", "i3"), ("!", "i4", "i4"), ("! shift 0 || !", "i4", "i4")]:
        Path("bin/tool").write_text(
            f'#!/bin/sh\n{test} printf "%s\\n" "$@" | grep -qxf "my list"\n'
        )
        Path("my list").write_text(bad)
        done = inquest(*learn)
        assert done.stdout == f"{result}\n" and "reused" not in done.stderr


def test_trust_and_restore_keep_the_answers(inquest, study):
    old = study.run("pattern").stdout
    write_script(f"# A comment.\n{MEASURE}")
    assert "reused all the same" in study.run("pattern", "--trust-journal").stderr
    whole = study.report["reused"]
    write_script(f"# Another.\n{MEASURE}")
    study.run("pattern", "--budget", 2, status=4)
    assert f"{whole - 2} answers" in inquest("journal", "restore", "j").stderr
    assert study.run("pattern").stdout == old and study.report["questions"] == 0


@pytest.mark.parametrize("status", [4, -9])
def test_a_file_that_the_black_box_writes_is_no_input(inquest, world, status):
    Path("log").write_text("from yesterday\n")
    Path("a.out").write_text("from yesterday\n")
    kill = '[ "$(wc -l < log)" != 21 ] || kill -KILL $PPID' if status < 0 else ":"
    box = world.command(f'echo "$*" | tee -a log; {kill}; : -o a.out')
    learn = ["conflicts", "items", "--journal", "j"]
    inquest(*learn, "--budget", 20, *box, status=status)
    Path("a.out").write_text("from today\n")
    done = inquest(*learn, *box)
    assert done.stdout == world.result and "changed" not in done.stderr
    assert "reused answers" in done.stderr


def test_an_edit_in_mid_run_is_seen_by_the_next(inquest, world):
    Path("settings").write_text("old")
    box = world.command('[ "$(cat asked | wc -l)" != 9 ] || ./edit; : settings')
    Path("edit").write_text("#!/bin/sh\necho new > settings\n")
    Path("edit").chmod(0o755)
    inquest("conflicts", "items", "--journal", "j", *box)
    assert "settings has changed" in inquest("conflicts", "items", "--journal", "j", *box).stderr


def test_the_user_says_whether_a_mended_script_keeps_its_answers(inquest, study):
    write_script(f'[ "$(cat asked | wc -l)" -lt 4 ] || exit 127; {MEASURE}')
    done = study.run("pattern", status=3)
    write_script(MEASURE)
    resume = shlex.split(done.stderr.partition("to go on: ")[2])[1:]
    for _ in range(2):
        assert "measure has changed since" in inquest(*resume, status=2).stderr
    done = inquest(resume[0], "--trust-journal", *resume[1:])
    assert "4 reused" in done.stderr and done.stdout == study.fresh_result("pattern")
    write_script(f"{MEASURE}; true")
    study.run("pattern")
    assert study.report["reused"] == 0


def test_a_journal_without_a_record_of_files_is_reused_and_then_has_one(study):
    old = study.run("pattern").stdout
    with closing(sqlite3.connect("j")) as database, database:
        database.execute("DROP TABLE files")
        database.execute("DELETE FROM settings WHERE name IN ('checked items', 'broke')")
    assert study.run("pattern").stdout == old and study.report["questions"] == 0
    place("b", 20)
    assert study.run("pattern").stdout == study.fresh_result("pattern")


def test_an_update_resumes_but_never_rests_on_a_finished_run(inquest, program):
    Path("map").write_text("".join(f"{n} {n + 1}\n" for n in range(40)))
    Path("items").write_text("".join(f"{n}\n" for n in range(41)))
    shutil.copy("map", "truth")
    Path("box.py").write_text(
        f"import os; os.execl({program!r}, 'inquest', 'serve', '--simulate', 'truth')"
    )
    update = ["graph", "items", "--ask", "count", "--known", "map", "--journal", "j"]
    box = ["--worker", "--", sys.executable, "-S", "box.py"]
    inquest(*update, "--budget", 20, *box, status=4)
    assert "20 reused" in inquest(*update, *box).stderr
    Path("truth").write_text(Path("map").read_text() + "0 7\n")
    done = inquest(*update, *box)
    assert "1 added" in done.stderr and "reused" not in done.stderr


def conflicts(inquest, *words, status=0):
    Path("items").write_text("".join(f"p{number}\n" for number in range(8)))
    return inquest("conflicts", "items", "--journal", "j", *words, status=status)


def fails_on(files):
    return f'for p in $(cat {files}); do case " $* " in *" $p "*) exit 1;; esac; done'


def test_an_outage_excuses_no_change(inquest, monkeypatch):
    write_script(f'[ -z "$DOWN" ] || exit 255; {fails_on("bad")}')
    Path("bad").write_text("p1")
    conflicts(inquest, "--", "./measure")
    monkeypatch.setenv("DOWN", "1")
    Path("items").write_text("p1\nnew\n")
    inquest("conflicts", "items", "--journal", "j", "--", "./measure", status=3)
    monkeypatch.delenv("DOWN")
    Path("bad").write_text("p2")
    assert "bad has changed" in conflicts(inquest, "--", "./measure", status=2).stderr


@pytest.mark.parametrize(
    ("files", "arguments"), [("t/a.bad t/b.bad", []), ("t/*.bad", []), ("$d/*", ["t"])]
)
def test_files_that_appear_change_and_go(inquest, files, arguments):
    def found():
        return conflicts(inquest, "--", "./measure", *arguments).stdout.split()

    write_script(f"d=$1; {fails_on(files)}")
    Path("t").mkdir()
    Path("t/a.bad").write_text("p1\n")
    assert found() == ["p1"]
    Path("t/b.bad").write_text("p2\n")
    assert found() == ["p1", "p2"]
    Path("t/a.bad").write_text("p3\n")
    assert found() == ["p2", "p3"]
    if "*" in files:
        Path("t/b.bad").unlink()
        assert found() == ["p3"]


@pytest.mark.parametrize(
    "read",
    [
        "touch s/bad; cat s/bad",
        "ln -f s/bad link; cat s/bad",
        "grep -v '>' s/bad",
        'cat "$DATA/s/bad"',
        'cat "$DATA"/s/bad',
        "cat $LIST",
        "cat ~/s/bad",
        'cat "$(dirname "$0")/bad"',
        'here=${0%/*}; cat "$here/bad"',
        'cd "$(dirname "$0")"; cat bad',
        "sh inner.sh",
    ],
)
def test_ways_for_a_script_to_read_a_file(inquest, monkeypatch, read):
    monkeypatch.setenv("DATA", os.getcwd())
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.setenv("LIST", "s/bad")
    Path("s").mkdir()
    Path("inner.sh").write_text("cat s/bad")
    Path("s/test.sh").write_text(f'p=$({read}); case " $* " in *" $p "*) exit 1;; esac')
    box = ["--", "sh", "s/test.sh"]
    for bad in ("p1\n", "p2\n"):
        Path("s/bad").write_text(bad)
        assert conflicts(inquest, *box).stdout == bad
    assert "inquest: 0 questions" in conflicts(inquest, *box).stderr
    assert "overwrite" in conflicts(inquest, "-o", "s/bad", *box, status=2).stderr


def test_an_edit_of_a_file_that_the_black_box_writes_counts(inquest):
    write_script(f"echo p1 >> bad; {fails_on('bad')}")
    conflicts(inquest, "--", "./measure")
    assert "inquest: 0 questions" in conflicts(inquest, "--", "./measure").stderr
    Path("bad").write_text("p2\n")
    assert conflicts(inquest, "--", "./measure").stdout == "p1\np2\n"


def test_a_change_in_a_folder_in_mid_run_counts_once(inquest, world):
    Path("data").mkdir()
    Path("data/settings").write_text("old")
    box = world.command('[ "$(cat asked | wc -l)" != 9 ] || echo > data/settings; : data')
    said = [inquest("conflicts", "items", "--journal", "j", *box).stderr for _ in range(3)]
    assert ["data/settings has changed" in text for text in said] == [False, True, False]


def test_a_file_that_the_black_box_removes_is_not_missed(inquest, world):
    Path("a.out").write_text("from yesterday")
    learn = ["conflicts", "items", "--journal", "j", *world.command("rm -f a.out")]
    inquest(*learn)
    assert "inquest: 0 questions" in inquest(*learn).stderr


def test_a_journal_and_a_result_in_the_black_boxs_folder(inquest, world):
    Path("data").mkdir()
    learn = ["conflicts", "items", "--journal", "data/j", "-o", "data/found"]
    said = [inquest(*learn, *world.command(": data")).stderr for _ in range(3)]
    assert all("inquest: 0 questions" in text and "own output" not in text for text in said[1:])


@pytest.mark.parametrize("status", [4, -9])
@pytest.mark.parametrize("was_built", [False, True])
def test_a_build_in_the_items_folders_is_no_change(inquest, status, was_built):
    for number in range(8):
        Path(f"p{number}").mkdir()
        Path(f"p{number}/source").write_text("old")
        if was_built:
            Path(f"p{number}/build.log").write_text("from yesterday")
    kill = '[ "$(wc -l < asked)" != 6 ] || kill -KILL $PPID' if status < 0 else ":"
    build = 'echo >> asked; for d; do echo $$ > "$d/build.log"; done'
    box = ["--", "sh", "-c", f'{build}; {kill}; case "$*" in *p1*p3*) exit 1;; esac']
    conflicts(inquest, "--budget", 5 if status > 0 else 9, *box, status=status)
    done = conflicts(inquest, *box)
    assert "5 reused" in done.stderr and "changed" not in done.stderr
    Path("p3/source").write_text("new")
    assert "p3/source has changed" in conflicts(inquest, *box).stderr


def test_an_update_never_rests_on_a_finished_sheet(inquest):
    Path("map").write_text("a b\n")
    update = ["graph", "--ask", "any", "--known", "map", "--reliable", "--sheet", "sheet.csv"]
    inquest(*update, status=4)
    Path("sheet.csv").write_bytes(Path("sheet.csv").read_bytes().replace(b",1,,", b",1,yes,"))
    assert inquest(*update).stdout.split() == ["a", "b"]
    assert "use another sheet" in inquest(*update, status=2).stderr


def test_nor_on_the_sheet_that_its_map_came_from(inquest):
    Path("items").write_text("a\nb\n")
    learn = ["graph", "items", "--ask", "any", "--reliable", "--sheet", "sheet.csv", "-o", "map"]
    inquest(*learn, status=4)
    Path("sheet.csv").write_bytes(Path("sheet.csv").read_bytes().replace(b",1,,", b",1,yes,"))
    for _ in range(2):
        inquest(*learn)
    assert Path("sheet.csv").read_text().count("finished") == 1
    assert "use another sheet" in inquest(*learn, "--known", "map", status=2).stderr


def test_a_change_in_a_large_folder(inquest):
    Path("data").mkdir()
    for number in range(1001):
        Path(f"data/{number}").touch()
    box = ["--", "sh", "-c", f"d=data; {fails_on('$d/7')}"]
    for bad in ("p1\n", "p2\n"):
        Path("data/7").write_text(bad)
        assert conflicts(inquest, *box).stdout == bad
    assert "inquest: 0 questions" in conflicts(inquest, *box).stderr


def test_slashes_in_a_script_do_not_name_the_root(inquest, world):
    learn = ["conflicts", "items", "--journal", "j"]
    box = world.command(": $((4 / 2)) s@//@/@")
    inquest(*learn, "--budget", 3, *box, status=4)
    assert "3 reused" in inquest(*learn, *box).stderr


def test_a_folder_that_is_too_large_to_check_needs_trust(inquest, world):
    """Links to one folder make 100,400 entries of 650."""
    for folder in ("data", "part"):
        Path(folder).mkdir()
    for number in range(250):
        Path(f"part/{number}").touch()
    for number in range(400):
        Path(f"data/{number}").symlink_to("../part")
    learn = ["conflicts", "items", "--journal", "j"]
    inquest(*learn, "--budget", 3, *world.command(": data"), status=4)
    assert "too many entries" in inquest(*learn, *world.command(": data"), status=2).stderr
    assert "3 reused" in inquest(*learn, "--trust-journal", *world.command(": data")).stderr
