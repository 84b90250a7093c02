version: 1
method: tree_grown
model: {id: HuggingFaceTB/SmolVLM-500M-Instruct, backend: local}
fitted_on: 380 images of CIFAR-10
basis: exact
classes: {'0': airplane, '1': automobile, '2': bird, '3': cat, '4': deer, '5': dog, '6': frog, '7': horse, '8': ship, '9': truck}
grown_tree:
  prompt: '{question} Answer {choices}.'
  questions:
    Does it have whiskers?: ['yes', 'no']
    What does it stand on?: [paws, hooves, claws, wheels]
    Is it a mammal?: ['yes', 'no']
    Where is it found?: [sky, water, road, forest, house]
    What does it eat?: [meat, grass, insects, seeds, fuel]
    What covers its body?: [fur, feathers, skin, metal]
    Does it have wheels?: ['yes', 'no']
    Where is it kept?: [garage, harbour, hangar, stable, pond]
    How does it move?: [flies, walks, hops, drives, sails]
  tree:
    question: Does it have whiskers?
    if: {answer: 'yes', over: 2.74, times_as_likely_as: 'no'}
    then:
      question: What does it stand on?
      if: {answer: claws, over: 84.1, times_as_likely_as: hooves}
      then:
        question: Is it a mammal?
        if: {answer: 'yes', over: 11.1, times_as_likely_as: 'no'}
        then:
          question: Where is it found?
          if: {answer: house, over: 1.23}
          then:
            question: What does it eat?
            if: {answer: seeds, over: 85.1, times_as_likely_as: insects}
            then: {class: dog, confidence: 0.65}
            else: {class: cat, confidence: 0.48}
          else:
            question: What does it stand on?
            if: {answer: hooves, over: 0.000411}
            then: {class: deer, confidence: 0.3}
            else: {class: dog, confidence: 0.5}
        else:
          question: What covers its body?
          if: {answer: skin, over: 0.189}
          then:
            question: Where is it found?
            if: {answer: road, over: 24.3, times_as_likely_as: water}
            then:
              question: Does it have wheels?
              if: {answer: 'yes', over: 4.8, times_as_likely_as: 'no'}
              then: {class: automobile, confidence: 0.59}
              else:
                question: Where is it found?
                if: {answer: house, over: 5.66, times_as_likely_as: forest}
                then: {class: cat, confidence: 0.31}
                else: {class: deer, confidence: 0.24}
            else:
              question: Where is it found?
              if: {answer: sky, over: 31.0, times_as_likely_as: forest}
              then: {class: airplane, confidence: 0.54}
              else: {class: frog, confidence: 0.37}
          else: {class: bird, confidence: 0.62}
      else:
        question: Where is it kept?
        if: {answer: hangar, over: 0.0509}
        then:
          question: How does it move?
          if: {answer: walks, over: 9.25, times_as_likely_as: hops}
          then: {class: frog, confidence: 0.36}
          else:
            question: Where is it kept?
            if: {answer: stable, over: 4730.0, times_as_likely_as: pond}
            then:
              question: Where is it found?
              if: {answer: forest, over: 0.13}
              then: {class: deer, confidence: 0.56}
              else: {class: horse, confidence: 0.52}
            else: {class: deer, confidence: 0.56}
        else: {class: horse, confidence: 0.9}
    else:
      question: Does it have wheels?
      if: {answer: 'yes', over: 4.8, times_as_likely_as: 'no'}
      then:
        question: Where is it kept?
        if: {answer: hangar, over: 0.0936}
        then:
          question: Where is it found?
          if: {answer: sky, over: 1.15}
          then: {class: airplane, confidence: 0.41}
          else: {class: truck, confidence: 0.68}
        else:
          question: Where is it kept?
          if: {answer: garage, over: 1.89, times_as_likely_as: harbour}
          then: {class: automobile, confidence: 0.84}
          else: {class: ship, confidence: 0.7}
      else:
        question: How does it move?
        if: {answer: sails, over: 7.13, times_as_likely_as: walks}
        then:
          question: Where is it kept?
          if: {answer: harbour, over: 0.529}
          then: {class: ship, confidence: 0.94}
          else:
            question: Where is it found?
            if: {answer: sky, over: 104.0, times_as_likely_as: water}
            then: {class: airplane, confidence: 0.77}
            else:
              question: Where is it found?
              if: {answer: sky, over: 0.474}
              then:
                question: What does it eat?
                if: {answer: grass, over: 1.48, times_as_likely_as: seeds}
                then: {class: ship, confidence: 0.36}
                else: {class: airplane, confidence: 0.72}
              else: {class: truck, confidence: 0.37}
        else:
          question: Where is it found?
          if: {answer: forest, over: 0.0344}
          then:
            question: What covers its body?
            if: {answer: feathers, over: 306.0, times_as_likely_as: metal}
            then: {class: bird, confidence: 0.55}
            else: {class: frog, confidence: 0.37}
          else:
            question: What covers its body?
            if: {answer: skin, over: 8.84, times_as_likely_as: metal}
            then:
              question: What does it eat?
              if: {answer: grass, over: 1.67, times_as_likely_as: seeds}
              then: {class: frog, confidence: 0.25}
              else: {class: bird, confidence: 0.45}
            else:
              question: Where is it found?
              if: {answer: road, over: 24.3, times_as_likely_as: water}
              then:
                question: Where is it kept?
                if: {answer: hangar, over: 0.0764}
                then: {class: truck, confidence: 0.2}
                else: {class: automobile, confidence: 0.45}
              else: {class: ship, confidence: 0.3}
