"""The back end for servers that speak OpenAI's chat completions."""
