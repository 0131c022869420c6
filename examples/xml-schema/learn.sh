#!/bin/sh
# Recovers the structure of recipe.dtd from one document and the verdicts of xmllint.
here=$(dirname "$0")
exec "${INQUEST:-inquest}" grammar learn --examples "$here/porridge.xml" "$@" -- \
    xmllint --nonet --noout --dtdvalid "$here/recipe.dtd" '{file}'
