"""Model inspection and evaluation: decision maps, diagnosis, explanations and experiments."""
