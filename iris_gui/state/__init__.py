"""What is open, and the background work on it. QtCore only."""
