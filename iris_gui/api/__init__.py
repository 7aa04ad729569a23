"""The Python API, which the command line also calls. docs/python.md says what is public."""
