"""Making a model from sentence pairs."""
