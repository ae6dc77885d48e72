"""Text and widgets. Everything is drawn afresh each frame, and nothing is read as markup."""
