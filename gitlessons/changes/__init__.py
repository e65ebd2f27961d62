"""From diffs to actions, and whose change each is."""
