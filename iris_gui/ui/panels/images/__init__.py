"""Panels for tables whose rows are images."""
