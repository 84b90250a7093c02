# Model-written. An entry with no answers is a yes/no question.
prompt: "{question} Answer {choices}."
questions:
  - {question: "Where is this item worn?", answers: [feet, legs, chest, shoulder]}
  - {question: "Which season is it for?", answers: [summer, winter]}
  - {question: "What is it made of?", answers: [cotton, wool, leather, denim]}
  - Does it have sleeves?
  - Does it have a collar?
  - Does it have a heel?
  - Does it have laces?
  - Does it have a handle?
  - Does it have a skirt?
  - Is it footwear?
