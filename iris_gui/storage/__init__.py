"""Project files and exports. No Qt."""
