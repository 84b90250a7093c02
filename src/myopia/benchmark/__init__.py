"""Datasets, trees and prompts, and fetching them. Knows no model."""
