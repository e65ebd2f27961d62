"""How a new lesson stands to the others."""
