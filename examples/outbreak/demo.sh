#!/bin/sh
# Finds two outbreaks among 24 generated isolates, from their cgMLST profiles, their variants and
# their assemblies. Usage: demo.sh PROGRAM [FOLDER]
set -eu
program=$(realpath "$(command -v "${1:?usage: demo.sh PROGRAM [FOLDER]}")")
examples=$(realpath "$(dirname "$0")")
folder=${2:-$(dirname "$program")/demo/outbreak}
mkdir -p "$folder/genomes"
cd "$folder"
awk -f "$examples/isolates.awk"

tree() {
    printf '\n$ inquest tree %s\n' "$*"
    "$program" tree "$@"
}

tree alleles.tsv -o alleles.nwk --clusters 7 --cluster-table by-alleles.csv --html alleles.html
tree calls.vcf -o calls.nwk --clusters 7 --cluster-table by-variants.csv
tree genomes/*.fna -o genomes.nwk --clusters 0.0002 --cluster-table by-genomes.csv \
    --sketches all.sketches

printf '\nThe trees, the tables and a page are in %s. By alleles:\n' "$folder"
cat by-alleles.csv
