"""Thin commands over the study layer. Heavy imports happen inside the command that needs them."""
