"""Processes of their own, which keep heavy imports out of the hooks."""
