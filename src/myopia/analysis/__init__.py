"""From the long tables of a study to tidy data frames. Nothing here lays out or plots."""
