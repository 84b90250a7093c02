"""Fitting a classifier, keeping it in a file, and using it on new images."""
