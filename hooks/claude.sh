h=git-lessons-hook; { command -v $h >/dev/null || { h=$(git -C "${CLAUDE_PROJECT_DIR:-.}" config lessons.hook) && [ -x "$h" ]; }; } && "$h" @ENTRY@
