"""Training runs as processes, and the list of models."""
