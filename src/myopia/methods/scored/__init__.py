"""Methods that use the probabilities of a model's answers."""
