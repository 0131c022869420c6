#!/bin/sh
# A script as C-Reduce and C-Vise take it: exits 0 while stock.i compiles with the warning.
gcc -fsyntax-only -Wall -Werror=implicit stock.i 2>said &&
    grep -q Wsizeof-pointer-memaccess said
