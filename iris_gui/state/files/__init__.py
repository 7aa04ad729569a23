"""Opening, saving, and keeping unsaved work."""
