h=$(command -v git-lessons-hook || git config lessons.hook) && [ -x "$h" ] && "$h" @ENTRY@
