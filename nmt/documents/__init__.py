"""Documents: their formats, their translation, a glossary and a user's corrections."""
