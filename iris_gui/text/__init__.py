"""Translated sentences and names shared by the window, the command line and the exports."""
