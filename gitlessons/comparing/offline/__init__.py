"""Comparing by two small local models. Only this package needs the `offline` extra."""
