"""How an image becomes a prediction. Talks to the Model interface only: no files, no HTTP."""
