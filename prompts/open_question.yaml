# For a local model, which scores each class name as a reply and so need not be shown the list.
# SmolVLM ranks the names far better this way, since a list makes it favour one of them.
zero_shot_scored: "What is shown in this image? Answer briefly."
zero_shot_paraphrases: |-
  What is this? Answer briefly.
  What is this?
  What is it called?
  Name it in one word.
