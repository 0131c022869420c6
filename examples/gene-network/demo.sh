#!/bin/sh
# Fits a network of 12 genes from three rounds of a sheet, predicts an experiment, and hands the
# result to BoolNet if that is installed. Usage: demo.sh PROGRAM [FOLDER]
set -eu
program=$(realpath "$(command -v "${1:?usage: demo.sh PROGRAM [FOLDER]}")")
example=$(realpath "$(dirname "$0")")
folder=${2:-$(dirname "$program")/demo/gene-network}
mkdir -p "$folder"
cd "$folder"
cp "$example/genes.txt" .
rm -f plates.csv

show() {
    printf '\n$ inquest %s\n' "$*"
    "$program" "$@"
}

until show circuit fit genes.txt --max-fixed 2 --rounds 3 --round 32 --sheet plates.csv \
    -o model.bnet --edge-table edges.csv --html model.html; do
    [ $? = 4 ]
    python3 "$example/laboratory.py" "$program" "$example/cell.bnet" plates.csv
done
cat model.bnet
show circuit predict model.bnet --fix EGF=1 --fix damage=1 --fix PI3K=0

if Rscript -e 'library(BoolNet)' 2>/dev/null; then
    Rscript -e 'library(BoolNet); getAttractors(loadNetwork("model.bnet"))'
fi
