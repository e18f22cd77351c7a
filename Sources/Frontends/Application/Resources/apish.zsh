#compdef apish
# Completion for zsh. It asks apish itself, so plugins complete too.
local -a candidates
candidates=(${(f)"$(${words[1]} --complete "${(j: :)words[2,CURRENT]}" 2>/dev/null)"})
compadd -U -S '' -- ${(M)candidates:#*[=/]}
compadd -U -- ${candidates:#*[=/]}
