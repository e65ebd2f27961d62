"""What a pull request does to the sealed files."""
