# Model-written. An entry with no answers is a yes/no question.
prompt: "{question} Answer {choices}."
questions:
  - {question: "Is this an animal or a machine?", answers: [animal, machine]}
  - {question: "What covers its body?", answers: [fur, feathers, skin, metal]}
  - {question: "How does it move?", answers: [flies, walks, hops, drives, sails]}
  - {question: "Where is it found?", answers: [sky, water, road, forest, house]}
  - {question: "Is it a pet, a farm animal or wild?", answers: [pet, farm, wild]}
  - {question: "What does it eat?", answers: [meat, grass, insects, seeds, fuel]}
  - {question: "Who controls it?", answers: [pilot, captain, driver, rider, nobody]}
  - {question: "Where is it kept?", answers: [garage, harbour, hangar, stable, pond]}
  - {question: "What does it stand on?", answers: [paws, hooves, claws, wheels]}
  - {question: "Does it carry people or goods?", answers: [people, goods]}
  - Does it have wheels?
  - Does it have wings?
  - Does it have hooves?
  - Does it have whiskers?
  - Does it have antlers?
  - Does it have a mane?
  - Does it have a beak?
  - Does it bark?
  - Does it purr?
  - Is it on water?
  - Does it carry heavy cargo?
  - Is it a mammal?
  - Is it an amphibian?
