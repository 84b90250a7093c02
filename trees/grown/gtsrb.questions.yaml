# Model-written. The prompt lists no answers, since a local model scores each one as a reply.
prompt: "{question}"
questions:
  - {question: "What shape is the sign?", answers: [circle, triangle, diamond, octagon, square]}
  - {question: "What colour is the sign?", answers: [red, blue, white, yellow, black, gray]}
  - {question: "What is on the sign?", answers: [number, arrow, car, truck, person, animal, bar, nothing, text]}
  - {question: "What number is on the sign?", answers: [20, 30, 50, 60, 70, 80, 100, 120]}
  - {question: "Which vehicle is on the sign?", answers: [car, truck, bicycle, none]}
  - {question: "Which way does the arrow point?", answers: [left, right, up, down, around, straight]}
  - {question: "What does the sign warn about?", answers: [people, children, snow, curves, construction, animals, lights, danger]}
  - {question: "What is the symbol like?", answers: [straight, bent, zigzag, wavy, round, crossed]}
  - {question: "Which mark is on the sign?", answers: [exclamation, cross, snow, dots, slash, dash]}
  - {question: "What does the sign forbid?", answers: [speeding, passing, entry, trucks, nothing]}
  - {question: "Which colour is the symbol?", answers: [black, white, red, green, yellow]}
