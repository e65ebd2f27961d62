"""Putting hooks in place, testing them and taking them out."""
