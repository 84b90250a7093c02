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
  confidence: [0.6233842166152482, 0.6899446709648644]
  confidence_by_class: {daisy: -0.119188, dandelion: 0.119594, rose: -0.21308, sunflower: 0.392418, tulip: -0.008531}
  tree:
    question: What colour are the petals?
    leads:
      orange | yellow:
        question: In which season does it bloom?
        answers:
          spring:
            question: What colour are the petals?
            answers:
              orange: tulip
              yellow:
                question: Is it a wildflower?
                answers: {'yes': dandelion, 'no': tulip}
          summer:
            question: Does it have yellow petals around a brown centre?
            answers:
              'yes': sunflower
              'no':
                question: Does it have a fluffy seed head?
                answers:
                  'yes': dandelion
                  'no':
                    question: What colour are the petals?
                    answers:
                      orange: rose
                      yellow:
                        question: Is it a wildflower?
                        answers: {'yes': dandelion, 'no': rose}
      pink | white:
        question: What shape are the leaves?
        leads:
          jagged | oval:
            question: What colour are the petals?
            answers:
              pink:
                question: What is in the middle of the flower?
                leads:
                  petals: rose
                  pollen | stamens:
                    question: Does it have white petals and a yellow centre?
                    answers: {'yes': daisy, 'no': rose}
              white:
                question: Does it have a fluffy seed head?
                answers:
                  'yes': dandelion
                  'no':
                    question: Does it have white petals and a yellow centre?
                    answers:
                      'yes': daisy
                      'no':
                        question: What shape are the leaves?
                        answers: {jagged: dandelion, oval: rose}
          long: tulip
      purple | red:
        question: What is in the middle of the flower?
        leads:
          petals | stamens:
            question: Does it have long, strap-like leaves?
            answers: {'yes': tulip, 'no': rose}
          pollen: tulip
  prompt: '{question} Answer briefly.'
  questions:
    What colour are the petals?: [orange, pink, purple, red, white, yellow]
    In which season does it bloom?: [spring, summer]
    Is it a wildflower?: ['yes', 'no']
    Does it have yellow petals around a brown centre?: ['yes', 'no']
    Does it have a fluffy seed head?: ['yes', 'no']
    What shape are the leaves?: [heart, jagged, long, oval]
    What is in the middle of the flower?: [fluff, petals, pollen, seeds, stamens]
    Does it have white petals and a yellow centre?: ['yes', 'no']
    Does it have long, strap-like leaves?: ['yes', 'no']
calibrated_for: 69c769c2377d
numbers: sha256:108d6a6037021247
