version: 3
method: tree_key
model:
  id: HuggingFaceTB/SmolVLM-500M-Instruct
  backend: local
  served: [HuggingFaceTB/SmolVLM-500M-Instruct@753c175]
fitted_on: 100 images of Flowers
marks: ['The replies of HuggingFaceTB/SmolVLM-500M-Instruct are recorded from an earlier run, not asked afresh.']
basis: exact
classes: {'0': daisy, '1': dandelion, '2': rose, '3': sunflower, '4': tulip}
key:
  confidence: [0.4227906853412396, 0.8431367622343289]
  confidence_by_class: {daisy: 0.393367, dandelion: 0.542842, rose: -0.368892, sunflower: -0.254148, tulip: -0.105849}
  tree:
    question: What colour are the petals?
    leads:
      orange | pink:
        question: What is in the middle of the flower?
        leads:
          petals | seeds | stamens:
            question: What colour are the petals?
            answers:
              orange:
                question: Does it have yellow petals around a brown centre?
                answers:
                  'yes': sunflower
                  'no': &id001
                    question: Does it have long, strap-like leaves?
                    answers: {'yes': tulip, 'no': rose}
              pink: *id001
          pollen:
            question: Does it have yellow petals around a brown centre?
            answers:
              'yes': sunflower
              'no':
                question: Does it have white petals and a yellow centre?
                answers: {'yes': daisy, 'no': tulip}
      purple | red:
        question: What is in the middle of the flower?
        leads:
          petals | stamens: *id001
          pollen: tulip
      white | yellow:
        question: Does it have a fluffy seed head?
        answers:
          'yes': dandelion
          'no':
            question: What shape are the leaves?
            leads:
              heart | jagged | oval:
                question: What colour are the petals?
                answers:
                  white:
                    question: Does it have white petals and a yellow centre?
                    answers:
                      'yes': daisy
                      'no': &id002
                        question: What shape are the leaves?
                        answers: {jagged: dandelion, oval: rose}
                  yellow:
                    question: What is in the middle of the flower?
                    leads:
                      fluff | pollen:
                        question: Does it have yellow petals around a brown centre?
                        answers: {'yes': sunflower, 'no': dandelion}
                      petals | seeds | stamens:
                        question: Does it have yellow petals around a brown centre?
                        answers:
                          'yes': sunflower
                          'no': *id002
              long: tulip
  prompt: '{question} Answer briefly.'
  questions:
    What colour are the petals?: [orange, pink, purple, red, white, yellow]
    What is in the middle of the flower?: [fluff, petals, pollen, seeds, stamens]
    Does it have yellow petals around a brown centre?: ['yes', 'no']
    Does it have long, strap-like leaves?: ['yes', 'no']
    Does it have white petals and a yellow centre?: ['yes', 'no']
    Does it have a fluffy seed head?: ['yes', 'no']
    What shape are the leaves?: [heart, jagged, long, oval]
calibrated_for: 105d1bf0983e
numbers: sha256:6093c3d6eeb6739d
