#compdef lambent
local -a found=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
(($#found)) || { _files; return }
compadd -- ${found:#*=}
compadd -S '' -- ${(M)found:#*=}
