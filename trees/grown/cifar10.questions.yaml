# Model-written. An entry with no answers is a yes/no question.
prompt: "{question} Answer {choices}."
questions:
  - {question: "What covers its body?", answers: [fur, feathers, skin, metal]}
  - {question: "How does it move?", answers: [flies, walks, hops, drives, sails]}
  - {question: "Where is it found?", answers: [sky, water, road, forest, house]}
  - {question: "What does it eat?", answers: [meat, grass, insects, seeds, fuel]}
  - {question: "Where is it kept?", answers: [garage, harbour, hangar, stable, pond]}
  - {question: "What does it stand on?", answers: [paws, hooves, claws, wheels]}
  - Does it have wheels?
  - Does it have whiskers?
  - Does it purr?
  - Is it a mammal?
