"""Seals, the policy, and what is in force."""
