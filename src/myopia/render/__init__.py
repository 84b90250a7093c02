"""Tidy frames to Markdown, LaTeX, figures and HTML. Computes no statistic."""
