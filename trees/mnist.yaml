# Model-written.
prompt: "{question} Answer {choices}."
question: Where is the digit's loop?
answers:
  top: nine
  bottom: six
  both: eight
  none:
    question: Are the strokes straight or curved?
    answers:
      straight:
        question: Which letter does the digit look most like?
        answers: {I: one, A: four, T: seven}
      curved:
        question: Which letter does the digit look most like?
        answers: {O: zero, Z: two, E: three, S: five}
