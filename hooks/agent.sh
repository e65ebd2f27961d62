h=git-lessons-hook; { command -v $h >/dev/null || { h=$(git config lessons.hook) && [ -x "$h" ]; }; } && "$h" @ENTRY@
