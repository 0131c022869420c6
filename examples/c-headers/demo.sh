#!/bin/sh
# Finds the headers of the C library and of Linux that cannot be included together.
# Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")

"$program" conflicts "$here/headers.txt" --jobs 2 -- "$here/compile.sh"
