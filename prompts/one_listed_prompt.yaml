# For GTSRB, whose 43 long names make each further prompt as dear as a whole pool of questions.
zero_shot_paraphrases: "Classify the image as one of: {class_names}."
