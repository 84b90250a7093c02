# Model-written. An entry with no answers is a yes/no question.
prompt: "{question} Answer {choices}."
questions:
  - {question: "What shape is the sign?", answers: [circle, triangle, diamond, octagon]}
  - {question: "What is the sign's main colour?", answers: [red, blue, white]}
  - {question: "What is on the sign?", answers: [number, vehicle, bar, nothing]}
  - {question: "What number is on the sign?", answers: [20, 30, 50, 60, 70, 80, 100, 120]}
  - {question: "What is the first digit on the sign?", answers: [1, 2, 3, 5, 6, 7, 8]}
  - {question: "Which vehicle is on the sign?", answers: [car, truck, none]}
  - {question: "Which way does the arrow point?", answers: [left, right, up, down, round]}
  - {question: "What does the symbol show?", answers: [person, animal, vehicle, road, mark]}
  - {question: "Who is on the sign?", answers: [worker, children, walker, cyclist]}
  - {question: "What is the symbol like?", answers: [straight, bent, zigzag, wavy]}
  - {question: "Which mark is on the sign?", answers: [exclamation, cross, snowflake, dots]}
  - {question: "What does the sign warn about?", answers: [people, weather, bends, roadworks, animals]}
  - Is there a number on the sign?
  - Is there an arrow on the sign?
  - Is the triangle upside down?
  - Does the arrow split in two?
