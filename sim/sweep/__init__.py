"""One scenario, run for several seeds and variants. Start reading at sweep.py."""
