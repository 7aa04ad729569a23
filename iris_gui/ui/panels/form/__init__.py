"""Try your own: the fields, and the answer that follows them."""
