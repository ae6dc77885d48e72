"""The study report: figures.py gathers what `--json` prints, and page.py sets it as one page."""
