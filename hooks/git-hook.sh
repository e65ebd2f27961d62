# >>> git lessons >>>
# Added by `git lessons install`; `git lessons uninstall` takes it out.
# The setting holds the program's full path, which a GUI client's PATH may lack.
lessons_hook=$(git config lessons.hook) && [ -x "$lessons_hook" ] || lessons_hook=$(command -v git-lessons-hook) || :
if [ -z "$lessons_hook" ]; then
  [ ! -d .lessons ] || echo "git lessons is not installed, so this repository's lessons were not checked" >&2
elif [ -z "${GIT_LESSONS_PROBE-}" ] && git hook list @HOOK@ 2>/dev/null | grep -qx lessons-@HOOK@; then
  : # Git 2.54 and later have run it already, from the configuration.
else
  @RUN@
fi
# <<< git lessons <<<
