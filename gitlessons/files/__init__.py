"""YAML and schema validation."""
