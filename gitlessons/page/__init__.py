"""What waits for a person, and the Lessons page."""
