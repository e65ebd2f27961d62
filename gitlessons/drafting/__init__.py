"""Checks that a model writes. They are tried before they are proposed."""
