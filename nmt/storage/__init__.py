"""Models on disk: the folder format, its migrations, and models by name."""
