"""A mind that a user writes in Python, as one `async def`."""
