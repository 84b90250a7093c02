# Model-written. The prompt lists no answers, since a local model scores each one as a reply.
prompt: "{question}"
questions:
  - {question: "What covers its body?", answers: [fur, feathers, skin, metal, scales, hair]}
  - {question: "How does it move?", answers: [fly, walk, hop, drive, sail, swim, run]}
  - {question: "Where is it found?", answers: [sky, water, road, forest, house, farm, pond, tree]}
  - {question: "What does it eat?", answers: [meat, grass, insects, seeds, fuel, fish, hay, bones]}
  - {question: "Who controls it?", answers: [pilot, captain, driver, rider, owner, nobody]}
  - {question: "Where is it kept?", answers: [garage, port, airport, stable, pond, cage, house, warehouse]}
  - {question: "What does it carry?", answers: [people, cargo, passengers, rider, nothing]}
  - {question: "What sound does it make?", answers: [bark, purr, song, roar, horn, engine]}
  - {question: "What is it used for?", answers: [flying, driving, sailing, riding, hunting, hauling, pet]}
  - {question: "What is on its head?", answers: [antlers, mane, whiskers, beak, ears, nothing]}
  - {question: "Does it have whiskers?", answers: [yes, no]}
