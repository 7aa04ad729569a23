"""From a file to a Dataset: bytes, cells, typed columns, then a target and features."""
