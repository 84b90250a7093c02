version: 3
method: tree_key
model:
  id: HuggingFaceTB/SmolVLM-500M-Instruct
  backend: local
  served: [HuggingFaceTB/SmolVLM-500M-Instruct@753c175]
fitted_on: 380 images of CIFAR-10
marks: ['The replies of HuggingFaceTB/SmolVLM-500M-Instruct are recorded from an earlier run, not asked afresh.']
basis: exact
classes: {'0': airplane, '1': automobile, '2': bird, '3': cat, '4': deer, '5': dog, '6': frog, '7': horse, '8': ship, '9': truck}
prompts: {clip_superclass_fallback: 'An image where the answer to the question ''{question}'' is ''{answer}''.'}
key:
  confidence: [1.3122667989501873, 1.0733441207587793]
  confidence_by_class: {airplane: 1.160365, automobile: -0.992218, bird: -0.346072, cat: -1.008686, deer: -0.324984, dog: 0.446398, frog: 0.703983, horse: -0.348796,
    ship: 0.788044, truck: -0.007381}
  tree:
    question: Is it on water?
    answers:
      'yes':
        question: Does it have wings?
        answers:
          'yes': bird
          'no':
            question: Is it an amphibian?
            answers: {'yes': frog, 'no': ship}
      'no':
        question: Does it have hooves?
        answers:
          'yes':
            question: Does it have antlers?
            answers:
              'yes': deer
              'no':
                question: Does it have a mane?
                answers: {'yes': horse, 'no': deer}
          'no':
            question: Is it an amphibian?
            answers:
              'yes': frog
              'no':
                question: Does it bark?
                answers:
                  'yes': dog
                  'no':
                    question: Does it have wheels?
                    answers:
                      'yes':
                        question: Does it have wings?
                        answers:
                          'yes': airplane
                          'no':
                            question: Does it carry heavy cargo?
                            answers: {'yes': truck, 'no': automobile}
                      'no':
                        question: Is this an animal or a machine?
                        answers:
                          animal:
                            question: Does it purr?
                            answers: {'yes': cat, 'no': bird}
                          machine: airplane
  prompt: '{question} Answer {choices}.'
  questions:
    Is it on water?: ['yes', 'no']
    Does it have wings?: ['yes', 'no']
    Is it an amphibian?: ['yes', 'no']
    Does it have hooves?: ['yes', 'no']
    Does it have antlers?: ['yes', 'no']
    Does it have a mane?: ['yes', 'no']
    Does it bark?: ['yes', 'no']
    Does it have wheels?: ['yes', 'no']
    Does it carry heavy cargo?: ['yes', 'no']
    Is this an animal or a machine?: [animal, machine]
    Does it purr?: ['yes', 'no']
calibrated_for: a3fab4014f5b
numbers: sha256:ac5e6b501467b741
