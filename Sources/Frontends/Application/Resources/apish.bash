# Completion for bash. It asks apish itself, so plugins complete too.
_apish() {
    local line=${COMP_LINE:0:COMP_POINT} candidate
    local word=${line##*[[:space:]]}
    # Bash also breaks words at = and :, and replaces only what follows the last break.
    local kept=${word%"$2"}
    COMPREPLY=()
    while IFS= read -r candidate; do
        COMPREPLY+=("$(printf '%q' "${candidate:${#kept}}")")
    done < <("$1" --complete "${line#*[[:space:]]}" 2>/dev/null)
    if [[ ${#COMPREPLY[@]} -eq 1 && ${COMPREPLY[0]} == *[=/] ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}
complete -F _apish apish
