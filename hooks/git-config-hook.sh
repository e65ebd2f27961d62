f() {
  @IS_NEEDED@ || return 0;
  @FIND@
  [ -z "$lessons_hook" ] || "$lessons_hook" git @HOOK@ "$@";
}; f
