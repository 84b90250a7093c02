"""Labelled images: datasets, their samples and their groups."""
