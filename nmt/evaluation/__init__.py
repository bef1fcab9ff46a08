"""How good a model is: scores, comparison and verdicts."""
