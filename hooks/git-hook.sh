# >>> git lessons >>>
# Added by `git lessons install`; `git lessons uninstall` takes it out.
# Git 2.54 and later have run it already, from the configuration.
if @IS_NEEDED@ && { [ -n "${GIT_LESSONS_PROBE-}" ] || ! git hook list @HOOK@ 2>/dev/null | grep -qx lessons-@HOOK@; }; then
  # The setting holds the program's full path, which a GUI client's PATH may lack.
  # Called with no arguments, a program that can start ends with status 2. So does one too old to know this hook.
  @FIND@
else
  lessons_hook=
fi
if [ -n "$lessons_hook" ]; then
  @RUN@
fi
# <<< git lessons <<<
