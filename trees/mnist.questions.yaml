# Model-written. An entry with no answers is a yes/no question.
# The prompt lists no answers, which suits a local model: it scores each one as a reply.
# For an endpoint, use "{question} Answer {choices}."
prompt: "{question}"
questions:
  - {question: "Which round letter does this look like?", answers: [O, B, G, P, C]}
  - {question: "Which angular letter does this look like?", answers: [I, Z, A, T, L]}
  - {question: "Which wavy letter does this look like?", answers: [S, E, J, W, R]}
  - {question: "Which shape does this look like?", answers: [circle, line, triangle, zigzag, spiral]}
  - {question: "Which object does this look like?", answers: [egg, stick, swan, snowman, hook]}
  - {question: "Where is the digit's loop?", answers: [top, bottom, both, none]}
  - {question: "Are the strokes straight or curved?", answers: [straight, curved]}
  - {question: "Is the digit even or odd?", answers: [even, odd]}
  - {question: "Is the digit's value low or high?", answers: [low, middle, high]}
  - Is the digit a prime number?
  - Does the digit have a closed loop?
  - Does the digit have a flat top?
  - Is the digit a single vertical stroke?
