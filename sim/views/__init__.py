"""A run as plain data for any screen: its feed and its inspector. Nothing here draws."""
