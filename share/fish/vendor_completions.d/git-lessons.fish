function __git_lessons_complete
    set -l typed (commandline -opc)
    set -l current (commandline -ct)
    set -l at (contains -i -- lessons $typed; or echo 1)
    set -e typed[1..$at]
    git-lessons complete -- $typed "$current" 2>/dev/null
end

complete -c git-lessons -f -a '(__git_lessons_complete)'
# Some versions of fish, such as 3.6, do not hand `git lessons` on to the line above.
complete -c git -f -n '__fish_seen_subcommand_from lessons' -a '(__git_lessons_complete)'
