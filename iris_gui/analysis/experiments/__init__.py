"""Experiments that train or test many times: cross-validation, importance and sweeps."""
