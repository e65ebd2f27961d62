"""Our processes end within a moment, and looking for reference cycles would take much of it."""

import atexit
import gc


def collect_garbage_seldom() -> None:
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or the interpreter walks every object as it ends
