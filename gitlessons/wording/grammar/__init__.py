"""From the words of a rule to clauses, and from clauses to checks.

What the words mean is in ../vocabulary.
"""
