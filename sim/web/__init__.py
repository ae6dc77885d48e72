"""A run as one web page. Python works out all that is shown, and `script/` plays it."""
