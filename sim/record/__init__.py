"""Typed events, and the run file that holds them."""
