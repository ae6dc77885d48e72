"""Towns to and from other programs: maps for Tiled, and the files of Smallville."""
