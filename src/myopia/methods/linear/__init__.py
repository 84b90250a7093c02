"""Linear classifiers on a model's answers."""
