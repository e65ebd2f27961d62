"""One file for each kind of check. Pure: nothing here reads a file or starts a process."""
