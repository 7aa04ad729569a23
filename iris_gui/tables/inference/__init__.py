"""Heuristics that make a Dataset of a Table: the target, the features and the groups."""
