"""Tables whose rows are photographs or sketches, and whose features are their embeddings."""
