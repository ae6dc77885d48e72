"""Import the files of Smallville, the town of Generative Agents (Park et al., 2023)."""
