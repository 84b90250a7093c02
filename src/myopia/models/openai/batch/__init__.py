"""Buying through OpenAI's Batch API."""
