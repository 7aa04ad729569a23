"""Scores a network that predicts the next letter, and writes with it."""
