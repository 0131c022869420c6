"""A journal's file: who may read it, and file systems that are read-only or have no locks."""

import ctypes
import os
import stat
import subprocess
from pathlib import Path

import pytest

NO_LOCKS = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>

#undef fcntl
int refuse(int file, int command, void *argument) __asm__("fcntl64");
int refuse_too(int file, int command, void *argument) __asm__("fcntl");

int refuse(int file, int command, void *argument)
{
    if (command != F_SETLK && command != F_SETLKW && command != F_GETLK)
        return ((int (*)(int, int, void *))dlsym(RTLD_NEXT, "fcntl64"))(file, command, argument);
    errno = REFUSAL;
    return -1;
}

int refuse_too(int file, int command, void *argument)
{
    return refuse(file, command, argument);
}
"""


def learn(journal="kept/j"):
    Path("kept").mkdir(exist_ok=True)
    return ["conflicts", "items", "--journal", journal]


def killed_at(count):
    return f'[ "$(cat asked 2>&- | wc -l)" != {count} ] || ! mkdir killed || kill -KILL $PPID'


def modes():
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in Path("kept").iterdir()}


@pytest.mark.parametrize("before", [":", "touch kept/j", "ln -s kept/j link"])
def test_only_its_owner_reads_a_journal_and_its_log(inquest, world, before):
    words = learn("link" if "link" in before else "kept/j")
    subprocess.run(before, shell=True, check=True, umask=0)
    inquest(*words, *world.command(killed_at(9)), status=-9, umask=0)
    assert modes() == {"j": 0o600, "j-wal": 0o600}


def test_a_journal_may_have_any_name(inquest, world):
    for name in (":memory:", "file:j?mode=ro#%41 \u00e9"):
        inquest(*learn(name), *world.command())
        assert "any of" in inquest("journal", name).stdout and Path(name).stat().st_size


def obey_permissions():
    """Root otherwise writes whatever they say."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@pytest.mark.parametrize("status", [0, -9])
@pytest.mark.parametrize("protected", ["kept/*", "kept", "kept kept/*"])
def test_a_read_only_journal_shows_its_answers(inquest, world, protected, status):
    box = world.command(killed_at(9) if status else ":")
    inquest(*learn(), *box, status=status)
    subprocess.run(f"cp -r kept copy; chmod a-w {protected}", shell=True, check=True)
    before = {path: path.read_bytes() for path in Path("kept").iterdir()}
    for verb in ("show", "export"):
        shown = inquest("journal", verb, "kept/j", preexec_fn=obey_permissions).stdout
        assert shown == inquest("journal", verb, "copy/j").stdout and shown.count("any") >= 9
    for change in (["journal", "forget", "kept/j", 1], [*learn(), *box]):
        assert "read-only" in inquest(*change, preexec_fn=obey_permissions, status=2).stderr
    assert {path: path.read_bytes() for path in Path("kept").iterdir()} == before
    Path("kept").chmod(0o700)


@pytest.mark.parametrize("refusal", ["ENOLCK", "ENOSYS", "EOPNOTSUPP"])
def test_a_file_system_without_locks(inquest, world, refusal):
    compiler = ["cc", "-shared", "-fPIC", f"-DREFUSAL={refusal}", "-o", "no-locks.so", "-xc", "-"]
    subprocess.run(compiler, input=NO_LOCKS, text=True, check=True)
    env = {**os.environ, "LD_PRELOAD": os.path.abspath("no-locks.so")}
    env["ASAN_OPTIONS"] = env.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    words = [*learn(), *world.command(killed_at(9))]
    inquest(*words, env=env, status=-9)
    assert "has no locks" in inquest(*words, env=env, status=2).stderr
    Path("kept/j.lock").rmdir()
    done = inquest(*words, env=env)
    assert done.stdout == world.result and "9 reused answers" in done.stderr
    assert list(modes()) == ["j"]
