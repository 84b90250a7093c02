"""The statistics that the report lets a reader explore."""
