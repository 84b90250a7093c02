"""From a model, a dataset and a method to predictions."""
