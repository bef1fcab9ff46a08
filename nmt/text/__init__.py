"""Text as words and ids, and back: the languages and the vocabularies. No TensorFlow."""
