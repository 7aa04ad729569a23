"""Panels for a network that predicts the next letter."""
