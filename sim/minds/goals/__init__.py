"""Minds that pursue goals with tools. Start reading at harness.py."""
