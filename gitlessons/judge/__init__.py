"""From lessons and actions to findings. Pure: nothing here reads a file or starts a process."""
