#!/bin/sh
# Recovers a JSON Schema from one document and the exit status of validate.py.
here=$(dirname "$0")
exec "${INQUEST:-inquest}" grammar learn --examples "$here/nightly.json" "$@" -- \
    python3 "$here/validate.py" '{file}'
