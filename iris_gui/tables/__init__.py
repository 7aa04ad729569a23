"""From a file to a Dataset: bytes, cells, typed columns, then a class and features."""
