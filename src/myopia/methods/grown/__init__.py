"""Trees of thresholds, grown from a pool of questions."""
