"""Read a run: its transcript, its figures, and interviews with its residents."""
