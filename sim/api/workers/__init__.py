"""Where the runs of a sweep are played: in processes here, or on a Ray cluster."""
