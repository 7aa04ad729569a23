"""What a project holds, and its file format. docs/reference/projects.md describes it."""
