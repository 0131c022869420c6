#!/bin/sh
# Finds the options that gcc refuses, alone or together. Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")

printf '\n$ %s\n' "$program conflicts $here/options.txt -- gcc {} -S -o /dev/null $here/main.c" >&2
"$program" conflicts "$here/options.txt" -- gcc {} -S -o /dev/null "$here/main.c"
