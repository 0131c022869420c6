#!/bin/sh
# Finds the tests that make later ones fail. With --masked it also finds the one that another test
# cleans up after. Usage: demo.sh PROGRAM [OPTION...]
set -eu
program=$(realpath "$(command -v "${1:?usage: demo.sh PROGRAM [OPTION...]}")")
shift
python=${PYTHON:-python3}
cd "$(dirname "$0")"

# Only status 1 is a failed test; pytest has others for an unknown id or an interruption.
"$python" -B -m pytest --collect-only -q | grep :: |
    "$program" conflicts - --fail-status 1 "$@" -- "$python" -B -m pytest -q
