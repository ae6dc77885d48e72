"""Personas that were written for other tools."""
