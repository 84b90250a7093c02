"""What the Snakefile runs: planning, and each rule's work."""
