"""Questions to a model about one sentence. `Lab` asks them."""
