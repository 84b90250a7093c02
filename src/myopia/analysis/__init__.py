"""Data frames in, tidy data frames out. No files, no plotting."""
