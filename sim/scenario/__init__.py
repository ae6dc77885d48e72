"""Scenario files, read into typed objects."""
