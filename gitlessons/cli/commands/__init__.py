"""One file for each command. Each has its click object under the name `command`."""
