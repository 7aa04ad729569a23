"""The sentences and names that the window, the command line and the exports share. No Qt."""
