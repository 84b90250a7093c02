"""Files from the Hub, the web or a folder, each fetched once."""
