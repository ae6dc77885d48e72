"""Maps drawn in Tiled. `files` reads one, `convention` makes a sketch of it, `survey` a town."""
