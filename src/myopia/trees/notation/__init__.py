"""How experts write down traits: the forms of a cell, ranges of numbers, and NEXUS files."""
