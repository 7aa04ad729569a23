"""For tables whose rows are images: rasterising a drawing, and visualising what is learned."""
