"""The one place that starts, resumes, forks, verifies, studies and sweeps runs.

The command line and the viewer call it, and `sim` exports the part that docs/python.md describes.
"""
