# shellcheck shell=bash disable=SC2016
flaky_history
seq -f 'nightly-%g' 30 >nightlies.txt
program test-with '[ "${1#nightly-}" -lt 17 ]'
seq -f 'build-%g' 50 >builds.txt
program seconds.sh 'echo >>runs
awk -v build="${1#build-}" "END { srand(NR); print (build < 29 ? 5 : 7.8) + rand() }" runs'
