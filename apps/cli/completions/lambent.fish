function __lambent_words
    set -l current (commandline -ct)
    lambent --complete (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c lambent -a '(__lambent_words)'
complete -c lambent -f -n '__lambent_words | count >/dev/null'
