"""Places, tiles, paths, the clock, perception and the rules of the town."""
