"""Everything that is drawn rather than laid out."""
