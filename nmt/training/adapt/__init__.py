"""Fine-tuning on a user's pairs: their terms, and rehearsal against forgetting."""
