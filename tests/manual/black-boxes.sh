# shellcheck shell=bash disable=SC2016
points structures.txt
seq 10 >tests.txt
program run-tests 'case " $* " in *" 3 "*"7 "*) exit 1; esac'
program .bin/srun 'shift; exec "$@"'
program .bin/ssh 'shift; exec "$@"'
