"$lessons_hook" git @HOOK@ "$@" || { lessons_status=$?; [ $lessons_status = 2 ] || exit $lessons_status; }
