"""The gateway to language models, the embedded runtime, and embedders."""
