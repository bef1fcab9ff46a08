"""Sentences with spans and atoms, and the code that carries both through a model."""
