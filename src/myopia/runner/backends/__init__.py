"""From a model's config entry to its back end."""
