"""The types of column. Each is one subclass of `ColumnSpec`, listed in tables/table.py."""
