# shellcheck shell=bash
printf 'amp01F\tamp18F\namp12R\tamp44R\namp03F\tamp20R\namp07R\tamp33F\namp15F\tamp40F\namp22R\tamp29F\n' >examples/pools/dimers.tsv
