# Model-written.
prompt: "{question} Answer {choices}."
question: Is this an animal or a machine?
answers:
  animal:
    question: What covers its body?
    answers:
      fur:
        question: What does it stand on?
        answers:
          paws:
            question: Does it purr?
            answers: {yes: cat, no: dog}
          hooves:
            question: Does it have antlers?
            answers: {yes: deer, no: horse}
      feathers: bird
      skin: frog
  machine:
    question: Where is it kept?
    answers:
      garage:
        question: Does it carry heavy cargo?
        answers: {yes: truck, no: automobile}
      harbour: ship
      hangar: airplane
