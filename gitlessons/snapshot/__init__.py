"""What is in force, as hooks get it: which repository an action answers to, and its lessons."""
