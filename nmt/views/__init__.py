"""A translation as data, pictures and files. No TensorFlow."""
