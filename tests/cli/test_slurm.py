"""A real single-node Slurm cluster of four CPUs."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ISOLATED = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


@pytest.fixture
def on_cluster(root):
    for tool in ("slurmctld", "slurmd", "srun", "munged", "ip"):
        if not shutil.which(tool):
            pytest.skip(f"needs {tool}, from slurmctld, slurmd, slurm-client, munge and iproute2")
    if os.geteuid() != 0 or subprocess.run([*ISOLATED, "true"]).returncode != 0:
        pytest.skip("needs root and namespaces, to start its own daemons")

    def run(line):
        cluster = [*ISOLATED, root / "tests/cli/slurm.sh", "sh", "-c", line]
        done = subprocess.run(cluster, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr

    return run


def test_a_killed_step_costs_only_its_question(program, on_cluster, world):
    box = world.command(
        'echo "$SLURM_JOB_ID" >> jobs;'
        ' [ "$(wc -l < jobs)" -gt 12 ] && mkdir killed &&'
        ' scancel --signal KILL "$SLURM_JOB_ID.$SLURM_STEP_ID" && sleep 60'
    )
    learn = shlex.join([program, "conflicts", "items", "-j6", "--launcher", "srun -n1", *box])
    on_cluster(f"{learn} > result")
    assert Path("result").read_text() == world.result
    assert Path("killed").exists() and len(set(Path("jobs").read_text().split())) >= 2


@pytest.mark.parametrize("memory", ["--mem=400", "--mem-per-cpu=100"])
def test_the_steps_of_one_allocation_run_side_by_side(program, on_cluster, world, memory):
    """No question is answered until four steps hold one each."""
    box = world.command("touch step$SLURM_STEP_ID; until [ -e step3 ]; do sleep 0.1; done")
    lines = "".join(f'{{"id":{n},"ask":"any","items":["i{n}"]}}\n' for n in range(4))
    Path("questions").write_text(lines)
    serve = shlex.join([program, "serve", "-j4", "--timeout", "30", "--launcher", "srun -n1", *box])
    on_cluster(f"salloc -n4 {memory} {serve} < questions > answers")
    assert Path("answers").read_text().count("false") == 4
