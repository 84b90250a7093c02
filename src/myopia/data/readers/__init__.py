"""A reader for each format of labels and classes."""
