# Asks SmolVLM-500M again in place of the recorded replies. Needs the extra `local`.
study: starter
studies:
  starter: {recorded: null}
