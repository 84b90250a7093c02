zero_shot_scored: What is it?
