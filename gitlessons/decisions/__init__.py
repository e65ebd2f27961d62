"""Proposing a lesson and deciding on it."""
