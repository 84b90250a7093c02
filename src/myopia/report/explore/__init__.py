"""What the report lets a reader explore."""
