"""Work on every core: threads for long calls to NumPy, and processes for the rest."""
