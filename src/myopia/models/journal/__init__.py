"""The stored replies of a model, and what they have cost."""
