# Completion for fish. The program itself says what may follow.
function __treewright_complete
    set -l word (commandline -ct)
    for found in (treewright --complete (commandline -opc)[2..] "$word")
        if test "$found" = :files
            __fish_complete_path "$word"
        else
            printf '%s\n' $found
        end
    end
end
complete -c treewright -f -a '(__treewright_complete)'
