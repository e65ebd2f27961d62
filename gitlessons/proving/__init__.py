"""What shows that a lesson holds: its evidence, its case, and its checks replayed on the past."""
