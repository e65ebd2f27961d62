"""What shows that a lesson holds: its examples, its evidence and its case."""
