"""Writing replies and scoring answers, many at a time."""
