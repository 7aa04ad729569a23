"""The user's edits to a table and choices about it. Each returns a new Dataset."""
