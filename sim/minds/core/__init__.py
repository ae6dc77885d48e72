"""What every mind that thinks shares: memory, perception, talk, secrets and commitments."""
