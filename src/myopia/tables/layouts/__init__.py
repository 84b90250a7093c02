"""How each table is laid out."""
