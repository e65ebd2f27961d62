h=$(command -v git-lessons-hook || git -C "${CLAUDE_PROJECT_DIR:-.}" config lessons.hook) && [ -x "$h" ] && "$h" @ENTRY@
