"""The sample tables. README.md in this folder gives their credit."""
