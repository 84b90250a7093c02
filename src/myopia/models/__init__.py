"""One small Model interface, its back ends, and the journal of replies."""
