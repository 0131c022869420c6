#!/bin/sh
# Finds the time zones that are one zone under several names. cmp is the judge. Some of those names
# look alike and some do not, which inquest finds out for itself.
set -eu
cd /usr/share/zoneinfo
printf '%s\n' US/* Canada/* America/New_York America/Chicago America/Denver America/Los_Angeles \
    America/Phoenix America/Toronto America/Vancouver America/Halifax Pacific/Honolulu Navajo |
    "${INQUEST:-inquest}" partition - --ask same -- cmp -s
