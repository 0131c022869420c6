# shellcheck shell=bash disable=SC2016
genes 5000 1000 >genes.fasta
flaky_history
mkdir genomes && awk -f examples/outbreak/isolates.awk && gzip genomes/*
cp examples/gcc-options/{options.txt,main.c} examples/pools/primers.txt examples/deduplicate/books.csv .
cp examples/gene-network/genes.txt examples/xml-schema/porridge.xml .
printf 'int unused;\nint main(void) { return undeclared; }\n' >crash.c
printf 'optimise\t-O0\t-O2\ncache\ton\toff\nthreads\t1\t8\n' >settings.tsv
program build 'case "$*" in *-O2*off*) exit 1; esac'
points hosts.txt
printf 'a\nb\nout\n' >wires.txt
program simulate 'awk "{ v[\$1] = \$2 } END { print \"out\" in v ? v[\"out\"] : v[\"a\"] && v[\"b\"] }" "$1"'
printf '1.2\n10.0\n' >versions.txt
program parse 'grep -qxE "[0-9]+\.[0-9]+" "$1"'
mv examples/pytest-pollution/* .
