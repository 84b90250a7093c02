"""Labelled images, as people keep them and as a model receives them."""
