f() { h=$(git config lessons.hook) && [ -x "$h" ] || h=$(command -v git-lessons-hook) || return 0; "$h" git @HOOK@ "$@"; }; f
