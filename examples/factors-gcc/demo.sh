#!/bin/sh
# Finds the settings with which gcc for x86-64 refuses main.c. Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")

"$program" conflicts --factors "$here/settings.tsv" --forbid "$here/forbidden.tsv" -- "$here/compile.sh"
