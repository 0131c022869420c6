# Bash completion for inquest, which knows its own commands and options.
_inquest() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _inquest inquest
