"""Config, paths and the steps of a study: the only layer that joins the others."""
