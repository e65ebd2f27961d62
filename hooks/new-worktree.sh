# >>> git lessons >>>
# Added by `git lessons install`. A new work tree lacks the untracked files that this hook manager runs hooks from.
case $1 in *[!0]*) ;; *) lessons_hook=$(git config lessons.hook) && "${lessons_hook%-hook}" wire-worktree || : ;; esac
# <<< git lessons <<<
