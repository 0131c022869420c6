#!/usr/bin/env python3
"""Checks the settings of a backup job, as a program without a schema would."""

import json
import sys


def is_target(target: object) -> bool:
    match target:
        case {"kind": "disk", "path": str(), **others}:
            return not others
        case {"kind": "server", "port": port, **others}:
            return not others and type(port) is int and 1 <= port <= 65535
    return False


def is_job(job: object) -> bool:
    match job:
        case {"name": str(name), "targets": [_, *_] as targets, **others}:
            verifies = others.pop("verify", False)
            return bool(name) and all(map(is_target, targets)) and type(verifies) is bool
    return False


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        sys.exit(not is_job(json.load(file)))
