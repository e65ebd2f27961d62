lessons_input=$(cat)
  printf '%s\n' "$lessons_input" | "$lessons_hook" git @HOOK@ "$@" || exit
  # The rest of this hook reads the same refs.
  [ -z "$lessons_input" ] || exec <<LESSONS_INPUT
$lessons_input
LESSONS_INPUT
