#!/bin/sh
# Finds the pass of clang's optimiser after which a program stops working.
# Usage: demo.sh PROGRAM
set -eu
program=${1:?usage: demo.sh PROGRAM}
here=$(dirname "$0")

# An item's name is the pass, and its further field is the number that the test gets.
{
    printf 'no pass\t0\n'
    clang -O2 -mllvm -opt-bisect-limit=-1 -c -o /dev/null "$here/overflow.c" 2>&1 |
        sed -n 's/^BISECT: running pass \((\([0-9]*\)) .*\)/\1\t\2/p'
} | "$program" bisect - -- "$here/test.sh"
