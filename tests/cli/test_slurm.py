"""A real single-node Slurm cluster, with more jobs than CPUs and a step killed half-way."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ISOLATED = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


def test_a_killed_step_costs_only_its_question(program, root, world):
    for tool in ("slurmctld", "slurmd", "srun", "munged", "ip"):
        if not shutil.which(tool):
            pytest.skip(f"needs {tool}, from slurmctld, slurmd, slurm-client, munge and iproute2")
    if os.geteuid() != 0 or subprocess.run([*ISOLATED, "true"]).returncode != 0:
        pytest.skip("needs root and namespaces, to start its own daemons")

    box = world.command(
        'echo "$SLURM_JOB_ID" >> jobs;'
        ' [ "$(wc -l < jobs)" -gt 12 ] && mkdir killed &&'
        ' scancel --signal KILL "$SLURM_JOB_ID.$SLURM_STEP_ID" && sleep 60'
    )
    learn = shlex.join([program, "conflicts", "items", "-j6", "--launcher", "srun -n1", *box])
    cluster = [*ISOLATED, root / "tests/cli/slurm.sh", "sh", "-c", f"{learn} > result"]
    done = subprocess.run(cluster, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert Path("result").read_text() == world.result
    assert Path("killed").exists() and len(set(Path("jobs").read_text().split())) >= 2
