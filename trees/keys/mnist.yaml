version: 3
method: tree_key
model:
  id: HuggingFaceTB/SmolVLM-500M-Instruct
  backend: local
  served: [HuggingFaceTB/SmolVLM-500M-Instruct@753c175]
fitted_on: 380 images of MNIST
marks: ['The replies of HuggingFaceTB/SmolVLM-500M-Instruct are recorded from an earlier run, not asked afresh.']
basis: exact
classes: {'0': zero, '1': one, '2': two, '3': three, '4': four, '5': five, '6': six, '7': seven, '8': eight, '9': nine}
prompts: {clip_superclass_fallback: 'An image where the answer to the question ''{question}'' is ''{answer}''.'}
key:
  confidence: [0.43160477466396, 0.27025477871420434]
  confidence_by_class: {zero: 1.444846, one: 1.858222, two: -0.126867, three: -0.783114, four: 0.931884, five: -0.497656, six: -0.858337, seven: -0.498013, eight: -0.940883,
    nine: -0.429314}
  tree:
    question: Which capital letter does it resemble?
    leads:
      A | B | E | G | J | L | O | P | Q | T | Z:
        question: Which capital letter does it resemble?
        leads:
          A | B | E | O | Z:
            question: Which small letter does it resemble?
            leads:
              e | g:
                question: Is its value low or high?
                answers: {high: eight, low: three}
              h | y: four
              o: zero
              z: two
          G | J | L | T:
            question: Which small letter does it resemble?
            leads:
              b | t:
                question: Which capital letter does it resemble?
                leads:
                  G | J | L:
                    question: Which shape does it look like?
                    leads:
                      circle: six
                      hook | line:
                        question: Which small letter does it resemble?
                        answers: {b: six, t: seven}
                  T: seven
              v: seven
          P | Q: nine
      H | Y: four
      I: one
      S: five
  prompt: '{question}'
  questions:
    Which capital letter does it resemble?: [A, B, E, G, H, I, J, L, O, P, Q, S, T, Y, Z]
    Which small letter does it resemble?: [b, e, g, h, i, l, o, p, q, s, t, v, y, z]
    Is its value low or high?: [high, low]
    Which shape does it look like?: [circle, cross, curve, hook, line, triangle]
calibrated_for: a8cb2e4fed41
numbers: sha256:45ae7032e18d3db5
