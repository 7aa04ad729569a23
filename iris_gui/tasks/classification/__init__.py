"""Classification: class codes, calibration and scores."""
