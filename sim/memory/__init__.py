"""The memory stream, and retrieval from it."""
