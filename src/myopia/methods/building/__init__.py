"""Drafting, repairing and growing trees."""
