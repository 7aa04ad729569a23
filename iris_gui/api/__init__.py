"""The Python API, which the command line also calls. See docs/reference/python.md."""
