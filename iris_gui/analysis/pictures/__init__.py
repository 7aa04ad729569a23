"""For tables whose rows are pictures: reading a drawing, and showing what is learned."""
