"""Actions that need a file dialog or the clipboard."""
