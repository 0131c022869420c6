# shellcheck shell=bash disable=SC2016
mkdir -p new/genomes
(cd new && awk -f ../examples/outbreak/isolates.awk)
gzip -c "$(find new/genomes -type f | sort | head -1)" >new/latest.fna.gz
