"""Trees as outlines and as printed keys."""
