"""Corrections to coding agents, kept in git: signed by a person, enforced by hooks."""

__version__ = "0.7.0"
