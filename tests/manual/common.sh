# shellcheck shell=bash
# Makes the files and programs that stand for a reader's own. See .ci/check-manual.

# Usage: program PATH COMMANDS
program() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# Usage: genes COUNT LENGTH
genes() {
    awk -v taxa="$1" -v sites="$2" -f examples/tree/evolve.awk
}

# The same without insertions and deletions, and so an alignment.
aligned_genes() {
    sed 's/chance < 0.0[24]/0/g' examples/tree/evolve.awk | awk -v taxa="$1" -v sites="$2" -f -
}

# The items 1 to 12 in this file, and programs that give their distances along a line.
points() {
    seq 12 >"$1"
    # shellcheck disable=SC2016 # the program's own arguments
    program distance 'echo $(($1 > $2 ? $1 - $2 : $2 - $1))'
    cp distance hops
}

# A history of 200 commits after the tag v2.1. From the 131st on, test.sh fails every other time.
flaky_history() {
    git init -q -b main
    git config user.name "Release bot"
    git config user.email bot@example.org
    export GIT_AUTHOR_DATE=2026-01-01T12:00Z GIT_COMMITTER_DATE=2026-01-01T12:00Z
    # shellcheck disable=SC2016 # the program's own variables
    program test.sh 'echo >>"$XDG_STATE_HOME/runs"
grep -q "= 3" retry.py || [ $(($(wc -l <"$XDG_STATE_HOME/runs") % 2)) = 0 ]'
    mkdir -p "$XDG_STATE_HOME"
    echo "ATTEMPTS = 3" >retry.py
    git add test.sh retry.py
    git commit -qm "Release 2.1"
    git tag v2.1
    for number in $(seq 200); do
        if [ "$number" = 131 ]; then
            echo "ATTEMPTS = 1" >retry.py
            git commit -qam "Retry only once"
        else
            git commit -q --allow-empty -m "Change $number"
        fi
    done
}
