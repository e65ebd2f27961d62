"""The operating system. A port to another one starts here."""
