# Completion for fish. It asks apish itself, so plugins complete too.
function __apish_complete
    set -l line (commandline --current-process --cut-at-cursor | string replace --regex '^\s*\S+\s+' '')
    apish --complete "$line" 2>/dev/null
end
complete --command apish --no-files --arguments '(__apish_complete)'
