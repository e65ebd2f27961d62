"""From plain language to checks, and back."""
