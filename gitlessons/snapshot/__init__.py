"""What is in force, as hooks get it: which repository an action answers to, and that one's lessons."""
