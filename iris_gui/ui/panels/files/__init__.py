"""What needs a file dialog or the clipboard."""
