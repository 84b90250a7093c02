"""A study's tables, as CSV, Markdown and LaTeX."""
