"""The mind of Generative Agents (Park et al., 2023). Start reading at mind.py."""
