"""Regression: target scaling, prediction intervals and scores."""
