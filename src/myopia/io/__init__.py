"""Files, YAML, downloads, and where things go on disk."""
