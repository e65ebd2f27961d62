lessons_hook=;
  for lessons_each in "$(git config lessons.hook)" "$(command -v git-lessons-hook)"; do
    "$lessons_each" </dev/null >/dev/null 2>&1 || [ $? != 2 ] || { lessons_hook=$lessons_each; break; };
  done;
  [ -n "$lessons_hook" ] || [ @HOOK@ = commit-msg ] || [ ! -d .lessons ] ||
    echo "git lessons is not installed or cannot start, so the lessons were not checked. Install the program again, then run: git lessons install" >&2;
