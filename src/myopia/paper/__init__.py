"""The paper's names and file formats."""
