"""Lessons, actions and findings."""
