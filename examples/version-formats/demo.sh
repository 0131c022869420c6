#!/bin/sh
# Learns what dpkg takes for a version, and what its own Perl library does, and shows where the two
# disagree. The grammars are left in FOLDER. Usage: demo.sh PROGRAM FOLDER
set -eu
program=${1:?usage: demo.sh PROGRAM FOLDER}
folder=${2:?usage: demo.sh PROGRAM FOLDER}
here=$(dirname "$0")

learn() {
    "$program" grammar learn --examples "$here/versions.txt" --from strings "$@"
}

learn -o "$folder/dpkg.grammar" -j 2 -- dpkg --validate-version -- '{}'
learn -o "$folder/perl.grammar" --worker -- "$here/worker.pl"

"$program" grammar convert "$folder/perl.grammar" --format regex
"$program" grammar diff "$folder/dpkg.grammar" "$folder/perl.grammar" || [ $? = 1 ]
