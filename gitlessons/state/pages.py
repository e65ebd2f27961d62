"""Where the private Lessons page lies."""

FOLDER = "page"
OWN = f"{FOLDER}/lessons.html"
