#!/bin/sh
# Fails if the headers named as arguments do not compile together, in this order.
for header; do
    echo "#include <$header>"
done | cc -fsyntax-only -x c -
