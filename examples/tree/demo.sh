#!/bin/sh
# Builds a tree of 5,000 generated sequences. Usage: demo.sh PROGRAM [FOLDER]
set -eu
program=${1:?usage: demo.sh PROGRAM [FOLDER]}
folder=${2:-$(dirname "$program")/demo}
mkdir -p "$folder"

echo "Generating 5,000 unaligned genes of about 1,000 bases in $folder/genes.fasta"
awk -v taxa=5000 -v sites=1000 -f "$(dirname "$0")/evolve.awk" >"$folder/genes.fasta"

printf '\n$ %s\n' "$program tree $folder/genes.fasta --midpoint -o $folder/genes.nwk"
"$program" tree "$folder/genes.fasta" --midpoint -o "$folder/genes.nwk"

printf '\nThe tree is in %s. Relatives have names that start alike; it begins:\n' "$folder/genes.nwk"
cut -c 1-200 "$folder/genes.nwk"
