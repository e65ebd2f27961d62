"""Where lessons are enforced: the agent hook, git hooks and CI."""
