#!/bin/sh
# Finds the primers that form dimers, in at most three rounds of plates. The sheet, the pipetting
# list and the probabilities are left in the working directory. Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")

for _ in 1 2 3 4; do
    status=0
    "$program" conflicts "$here/primers.txt" --rounds 3 --max-items 16 --sheet plates.csv \
        --pipetting pipetting.csv --probabilities probabilities.csv || status=$?
    [ "$status" -eq 4 ] || break
    "${PYTHON:-python3}" "$here/laboratory.py" "$here/primers.txt" plates.csv
done
exit "$status"
