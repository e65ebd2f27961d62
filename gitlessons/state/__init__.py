"""The clone's private state, and the snapshot that hooks read."""
