"$lessons_hook" git @HOOK@ "$@" || exit
