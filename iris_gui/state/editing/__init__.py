"""The user's changes to the table and the runs, and undoing them."""
