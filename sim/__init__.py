"""Townsfolk: a town of language-model residents. No Python API is exported: use the command."""

__all__: list[str] = []
