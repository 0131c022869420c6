#!/bin/sh
# Finds the tests that depend on the order. The Python package inquest must be installed.
# Usage: demo.sh [OPTION...]
set -eu
cd "$(dirname "$0")"
export PYTHONDONTWRITEBYTECODE=1
exec "${PYTHON:-python3}" -m pytest --inquest "$@"
