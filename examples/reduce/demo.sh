#!/bin/sh
# Reduces a preprocessed C file to the lines that make gcc warn. Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

gcc -E -P "$here/stock.c" -o "$folder/stock.i"
printf '\n$ %s\n' "$program reduce stock.i --invert -- $here/interesting.sh" >&2
"$program" reduce "$folder/stock.i" --invert -- "$here/interesting.sh"
