"""Hearing corrections, and what follows from them: proposals, escalation, statistics and skills."""
