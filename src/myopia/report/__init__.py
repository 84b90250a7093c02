"""The HTML reports of a study and of a run."""
