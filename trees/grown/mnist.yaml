version: 1
method: tree_grown
model: {id: HuggingFaceTB/SmolVLM-500M-Instruct, backend: local}
fitted_on: 380 images of MNIST
basis: exact
classes: {'0': zero, '1': one, '2': two, '3': three, '4': four, '5': five, '6': six, '7': seven, '8': eight, '9': nine}
grown_tree:
  prompt: '{question}'
  questions:
    Which capital letter does it resemble?: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]
    Which small letter does it resemble?: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z]
    Which object does it look like?: [egg, stick, duck, snake, chair, flag, ring, key]
    Which Greek letter does it look like?: [alpha, beta, gamma, delta, sigma, omega, pi, lambda]
    Describe its shape in a word.: [round, straight, curved, angular, oval, vertical]
  tree:
    question: Which capital letter does it resemble?
    if: {answer: I, over: 11.5, times_as_likely_as: Z}
    then:
      question: Which capital letter does it resemble?
      if: {answer: I, over: 0.354}
      then:
        question: Which capital letter does it resemble?
        if: {answer: Q, over: 2.81, times_as_likely_as: L}
        then: {class: nine, confidence: 0.54}
        else: {class: one, confidence: 0.97}
      else:
        question: Which capital letter does it resemble?
        if: {answer: J, over: 8.16, times_as_likely_as: N}
        then:
          question: Which capital letter does it resemble?
          if: {answer: Q, over: 15.7, times_as_likely_as: G}
          then: {class: seven, confidence: 0.46}
          else: {class: six, confidence: 0.96}
        else:
          question: Which small letter does it resemble?
          if: {answer: y, over: 6.94, times_as_likely_as: j}
          then: {class: four, confidence: 0.99}
          else:
            question: Which capital letter does it resemble?
            if: {answer: P, over: 25.6, times_as_likely_as: D}
            then: {class: nine, confidence: 0.76}
            else:
              question: Which object does it look like?
              if: {answer: ring, over: 1.07, times_as_likely_as: stick}
              then: {class: zero, confidence: 0.77}
              else:
                question: Which capital letter does it resemble?
                if: {answer: I, over: 5.24, times_as_likely_as: O}
                then: {class: one, confidence: 0.47}
                else: {class: five, confidence: 0.16}
    else:
      question: Which capital letter does it resemble?
      if: {answer: B, over: 7.87, times_as_likely_as: V}
      then:
        question: Which capital letter does it resemble?
        if: {answer: U, over: 3.87, times_as_likely_as: W}
        then:
          question: Which Greek letter does it look like?
          if: {answer: omega, over: 6.64, times_as_likely_as: lambda}
          then:
            question: Which small letter does it resemble?
            if: {answer: o, over: 16.8, times_as_likely_as: w}
            then:
              question: Which small letter does it resemble?
              if: {answer: a, over: 141.0, times_as_likely_as: n}
              then: {class: two, confidence: 0.98}
              else:
                question: Which small letter does it resemble?
                if: {answer: o, over: 6.06, times_as_likely_as: j}
                then: {class: zero, confidence: 0.82}
                else: {class: eight, confidence: 0.8}
            else:
              question: Which capital letter does it resemble?
              if: {answer: H, over: 10.1, times_as_likely_as: V}
              then:
                question: Which small letter does it resemble?
                if: {answer: u, over: 1.17, times_as_likely_as: b}
                then: {class: four, confidence: 0.97}
                else: {class: eight, confidence: 0.85}
              else:
                question: Which capital letter does it resemble?
                if: {answer: S, over: 473.0, times_as_likely_as: Y}
                then: {class: five, confidence: 0.81}
                else:
                  question: Which capital letter does it resemble?
                  if: {answer: Q, over: 5.4, times_as_likely_as: H}
                  then: {class: nine, confidence: 0.33}
                  else:
                    question: Which capital letter does it resemble?
                    if: {answer: E, over: 13.0, times_as_likely_as: K}
                    then: {class: three, confidence: 0.46}
                    else: {class: eight, confidence: 0.5}
          else:
            question: Which capital letter does it resemble?
            if: {answer: Z, over: 1.36, times_as_likely_as: Y}
            then:
              question: Which capital letter does it resemble?
              if: {answer: A, over: 31.2, times_as_likely_as: G}
              then: {class: two, confidence: 0.77}
              else: {class: eight, confidence: 0.26}
            else:
              question: Which capital letter does it resemble?
              if: {answer: U, over: 1.31, times_as_likely_as: J}
              then: {class: four, confidence: 0.98}
              else: {class: six, confidence: 0.69}
        else: {class: three, confidence: 0.83}
      else:
        question: Which capital letter does it resemble?
        if: {answer: S, over: 61.8, times_as_likely_as: Y}
        then:
          question: Which small letter does it resemble?
          if: {answer: o, over: 7.9, times_as_likely_as: v}
          then: {class: zero, confidence: 0.68}
          else: {class: five, confidence: 0.85}
        else:
          question: Which small letter does it resemble?
          if: {answer: o, over: 0.0915}
          then:
            question: Describe its shape in a word.
            if: {answer: round, over: 10.8, times_as_likely_as: straight}
            then: {class: zero, confidence: 0.97}
            else: {class: six, confidence: 0.88}
          else:
            question: Which capital letter does it resemble?
            if: {answer: K, over: 4.61, times_as_likely_as: W}
            then:
              question: Which capital letter does it resemble?
              if: {answer: P, over: 3.58, times_as_likely_as: U}
              then: {class: nine, confidence: 0.85}
              else:
                question: Which small letter does it resemble?
                if: {answer: y, over: 25.4, times_as_likely_as: j}
                then: {class: four, confidence: 0.99}
                else:
                  question: Which capital letter does it resemble?
                  if: {answer: W, over: 0.000535}
                  then: {class: seven, confidence: 0.22}
                  else:
                    question: Which small letter does it resemble?
                    if: {answer: g, over: 33.8, times_as_likely_as: f}
                    then: {class: six, confidence: 0.2}
                    else: {class: two, confidence: 0.6}
            else:
              question: Which capital letter does it resemble?
              if: {answer: Q, over: 1.61, times_as_likely_as: C}
              then: {class: seven, confidence: 0.91}
              else:
                question: Which capital letter does it resemble?
                if: {answer: E, over: 1.83, times_as_likely_as: U}
                then: {class: three, confidence: 0.74}
                else:
                  question: Which capital letter does it resemble?
                  if: {answer: Z, over: 2.34, times_as_likely_as: I}
                  then: {class: two, confidence: 0.62}
                  else: {class: one, confidence: 0.32}
