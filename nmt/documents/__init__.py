"""Text of many lines: its formats, its sentences, a glossary and a user's corrections."""
