"""Begin a scenario: from a commented example, or as a model drafts it."""
