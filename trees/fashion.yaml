# Model-written.
prompt: "{question} Answer {choices}."
question: How is this item used?
answers:
  worn on the body:
    question: Which part of the body does it cover?
    answers:
      chest:
        question: Are the sleeves short or long?
        answers:
          short: t-shirt
          long:
            question: How does it fasten?
            answers: {buttons: shirt, zip: coat, it does not: pullover}
      legs: trouser
      both: dress
  worn on the feet:
    question: Does it leave the toes open?
    answers:
      yes: sandal
      no:
        question: Is it made for sport?
        answers: {yes: sneaker, no: ankle boot}
  carried: bag
