#!/bin/bash
# Compiles main.c with the value of each FACTOR=VALUE as an option.
exec gcc "${@#*=}" -S -o /dev/null "$(dirname "$0")/main.c"
