"""The pixel art: sprites drawn as text in the .txt files, and landscapes drawn by code."""

TILE = 16  # pixels of art to a tile
