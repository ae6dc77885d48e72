"""The tick loop, and the scheduling of thoughts."""
