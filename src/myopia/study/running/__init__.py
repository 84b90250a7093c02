"""From a config to replies and predictions."""
