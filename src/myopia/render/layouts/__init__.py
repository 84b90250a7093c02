"""One function for each table: from its analysis frame to its printed form and its tidy CSV."""
