"""The side panel: the feed, the list of residents, and the inspector."""
