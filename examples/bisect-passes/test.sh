#!/bin/sh
# Builds overflow.c with only the first N passes of the optimiser, and runs it.
# Usage: test.sh N
set -eu
program=$(mktemp)
trap 'rm -f "$program"' EXIT
clang -O2 -mllvm -opt-bisect-limit="$1" -o "$program" "$(dirname "$0")/overflow.c" || exit 125
"$program"
