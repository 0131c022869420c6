# shellcheck shell=bash disable=SC2016
points items.txt
aligned_genes 40 500 >aligned.fasta
cp aligned.fasta old-and-new.fasta
head -60 aligned.fasta | inquest tree - -o old.nwk
