"""The window. A view draws the state, and never talks to another view."""
