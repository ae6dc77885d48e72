"""Read a run: its transcript, interviews with its residents, the audit and the report."""
