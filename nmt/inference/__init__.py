"""From a loaded network to translations: search, the traced graphs and `Translator`."""
