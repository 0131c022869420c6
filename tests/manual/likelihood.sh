# shellcheck shell=bash disable=SC2016
aligned_genes 200 1000 >aligned.fasta
