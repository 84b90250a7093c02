version: 1
method: tree_grown
model: {id: HuggingFaceTB/SmolVLM-500M-Instruct, backend: local}
fitted_on: 380 images of GTSRB
basis: exact
classes: {'0': 20 Kph Limit, '1': 30 Kph Limit, '2': 50 Kph Limit, '3': 60 Kph Limit, '4': 70 Kph Limit, '5': 80 Kph Limit, '6': End Of Restriction, '7': 100 Kph
    Limit, '8': 120 Kph Limit, '9': No Cars Passing, '10': No Trucks Passing, '11': Right-Of-Way At Intersection, '12': Priority Road, '13': Yield, '14': Stop, '15': Empty
    Circle, '16': No Truck Entry, '17': No Entry, '18': Exclamation Mark Warning, '19': Left Curve Warning, '20': Right Curve Warning, '21': Double Curve Warning,
  '22': Rough/Bumpy Road Warning, '23': Slippery Road Warning, '24': Merging/Narrow Lanes Warning, '25': Construction/Road Work Warning, '26': Traffic Light Warning,
  '27': Pedestrian Warning, '28': Child And Pedestrian Warning, '29': Bicycle Warning, '30': Ice/Snow Warning, '31': Deer Warning, '32': No Speed Limit, '33': Right
    Arrow, '34': Left Arrow, '35': Forward Arrow, '36': Forward-Right Arrow, '37': Forward-Left Arrow, '38': Keep-Right Arrow, '39': Keep-Left Arrow, '40': Circle
    Arrow, '41': End Car Passing Ban, '42': End Truck Passing Ban}
grown_tree:
  prompt: '{question}'
  questions:
    What shape is the sign?: [circle, triangle, diamond, octagon, square]
    What is on the sign?: [number, arrow, car, truck, person, animal, bar, nothing, text]
    What is the symbol like?: [straight, bent, zigzag, wavy, round, crossed]
    What colour is the sign?: [red, blue, white, yellow, black, gray]
    Which mark is on the sign?: [exclamation, cross, snow, dots, slash, dash]
    What does the sign warn about?: [people, children, snow, curves, construction, animals, lights, danger]
    Which vehicle is on the sign?: [car, truck, bicycle, none]
    What does the sign forbid?: [speeding, passing, entry, trucks, nothing]
    Which colour is the symbol?: [black, white, red, green, yellow]
    Which way does the arrow point?: [left, right, up, down, around, straight]
    What number is on the sign?: ['20', '30', '50', '60', '70', '80', '100', '120']
  tree:
    question: What shape is the sign?
    if: {answer: triangle, over: 0.579}
    then:
      question: What is on the sign?
      if: {answer: nothing, over: 2.9, times_as_likely_as: person}
      then:
        question: What is the symbol like?
        if: {answer: wavy, over: 2.86, times_as_likely_as: crossed}
        then:
          question: What is on the sign?
          if: {answer: nothing, over: 99.7, times_as_likely_as: bar}
          then:
            question: What colour is the sign?
            if: {answer: red, over: 2.53, times_as_likely_as: black}
            then:
              question: What is on the sign?
              if: {answer: person, over: 0.0109}
              then:
                question: Which mark is on the sign?
                if: {answer: cross, over: 13.2, times_as_likely_as: dots}
                then:
                  question: What colour is the sign?
                  if: {answer: blue, over: 0.0576}
                  then: {class: Yield, confidence: 0.19}
                  else: {class: Double Curve Warning, confidence: 0.21}
                else:
                  question: What does the sign warn about?
                  if: {answer: animals, over: 234.0, times_as_likely_as: lights}
                  then: {class: Deer Warning, confidence: 0.23}
                  else: {class: Traffic Light Warning, confidence: 0.2}
              else:
                question: What does the sign warn about?
                if: {answer: lights, over: 1.14, times_as_likely_as: snow}
                then: {class: Yield, confidence: 0.22}
                else:
                  question: Which vehicle is on the sign?
                  if: {answer: bicycle, over: 0.131}
                  then: {class: Bicycle Warning, confidence: 0.24}
                  else: {class: Ice/Snow Warning, confidence: 0.26}
            else:
              question: What colour is the sign?
              if: {answer: white, over: 1.8, times_as_likely_as: blue}
              then:
                question: Which mark is on the sign?
                if: {answer: snow, over: 2.9, times_as_likely_as: slash}
                then: {class: Ice/Snow Warning, confidence: 0.22}
                else: {class: Right Curve Warning, confidence: 0.18}
              else: {class: Yield, confidence: 0.23}
          else:
            question: What is on the sign?
            if: {answer: bar, over: 2.04, times_as_likely_as: arrow}
            then: {class: Rough/Bumpy Road Warning, confidence: 0.35}
            else:
              question: What is the symbol like?
              if: {answer: wavy, over: 28.5, times_as_likely_as: zigzag}
              then:
                question: What does the sign warn about?
                if: {answer: people, over: 45.1, times_as_likely_as: curves}
                then:
                  question: What does the sign forbid?
                  if: {answer: trucks, over: 0.000886}
                  then: {class: Left Curve Warning, confidence: 0.23}
                  else: {class: Right Curve Warning, confidence: 0.32}
                else: {class: Left Curve Warning, confidence: 0.63}
              else:
                question: Which mark is on the sign?
                if: {answer: cross, over: 16.9, times_as_likely_as: dots}
                then:
                  question: What is the symbol like?
                  if: {answer: straight, over: 6.11, times_as_likely_as: crossed}
                  then: {class: Double Curve Warning, confidence: 0.25}
                  else: {class: Slippery Road Warning, confidence: 0.23}
                else:
                  question: What does the sign warn about?
                  if: {answer: lights, over: 0.00812}
                  then: {class: Traffic Light Warning, confidence: 0.23}
                  else:
                    question: Which colour is the symbol?
                    if: {answer: red, over: 3.37}
                    then: {class: Construction/Road Work Warning, confidence: 0.25}
                    else: {class: Double Curve Warning, confidence: 0.18}
        else:
          question: Which vehicle is on the sign?
          if: {answer: bicycle, over: 14.2, times_as_likely_as: car}
          then: {class: Bicycle Warning, confidence: 0.96}
          else:
            question: Which mark is on the sign?
            if: {answer: exclamation, over: 0.954}
            then:
              question: Which mark is on the sign?
              if: {answer: dots, over: 0.00585}
              then:
                question: What does the sign forbid?
                if: {answer: speeding, over: 477.0, times_as_likely_as: entry}
                then: {class: Left Curve Warning, confidence: 0.39}
                else:
                  question: What does the sign warn about?
                  if: {answer: people, over: 135.0, times_as_likely_as: lights}
                  then: {class: Child And Pedestrian Warning, confidence: 0.34}
                  else: {class: Traffic Light Warning, confidence: 0.18}
              else: {class: Exclamation Mark Warning, confidence: 0.73}
            else:
              question: What is on the sign?
              if: {answer: text, over: 102.0, times_as_likely_as: animal}
              then:
                question: What is on the sign?
                if: {answer: number, over: 4.0, times_as_likely_as: nothing}
                then: {class: Merging/Narrow Lanes Warning, confidence: 0.38}
                else:
                  question: What is on the sign?
                  if: {answer: car, over: 18.7, times_as_likely_as: person}
                  then: {class: Slippery Road Warning, confidence: 0.3}
                  else:
                    question: Which mark is on the sign?
                    if: {answer: dots, over: 25.5, times_as_likely_as: snow}
                    then:
                      question: What colour is the sign?
                      if: {answer: gray, over: 0.00278}
                      then: {class: Right Curve Warning, confidence: 0.26}
                      else:
                        question: What is on the sign?
                        if: {answer: number, over: 39.6, times_as_likely_as: animal}
                        then: {class: Merging/Narrow Lanes Warning, confidence: 0.33}
                        else: {class: Child And Pedestrian Warning, confidence: 0.22}
                    else:
                      question: What is on the sign?
                      if: {answer: bar, over: 0.00326}
                      then: {class: Left Curve Warning, confidence: 0.18}
                      else:
                        question: What is on the sign?
                        if: {answer: car, over: 25.7, times_as_likely_as: truck}
                        then: {class: Yield, confidence: 0.28}
                        else: {class: Ice/Snow Warning, confidence: 0.23}
              else:
                question: What does the sign warn about?
                if: {answer: animals, over: 3.82, times_as_likely_as: children}
                then:
                  question: What does the sign warn about?
                  if: {answer: danger, over: 64.6, times_as_likely_as: lights}
                  then:
                    question: Which mark is on the sign?
                    if: {answer: dots, over: 803.0, times_as_likely_as: slash}
                    then: {class: Rough/Bumpy Road Warning, confidence: 0.33}
                    else: {class: Deer Warning, confidence: 0.37}
                  else:
                    question: Which colour is the symbol?
                    if: {answer: red, over: 2.74, times_as_likely_as: yellow}
                    then: {class: Slippery Road Warning, confidence: 0.28}
                    else: {class: Right-Of-Way At Intersection, confidence: 0.3}
                else:
                  question: What is on the sign?
                  if: {answer: arrow, over: 1.11, times_as_likely_as: bar}
                  then:
                    question: Which mark is on the sign?
                    if: {answer: snow, over: 5.75, times_as_likely_as: slash}
                    then: {class: Ice/Snow Warning, confidence: 0.31}
                    else:
                      question: What is on the sign?
                      if: {answer: nothing, over: 10.2, times_as_likely_as: car}
                      then: {class: Right Curve Warning, confidence: 0.19}
                      else: {class: Slippery Road Warning, confidence: 0.22}
                  else:
                    question: Which colour is the symbol?
                    if: {answer: yellow, over: 1.64, times_as_likely_as: black}
                    then: {class: Child And Pedestrian Warning, confidence: 0.28}
                    else: {class: Rough/Bumpy Road Warning, confidence: 0.28}
      else:
        question: What does the sign warn about?
        if: {answer: children, over: 17.5, times_as_likely_as: construction}
        then:
          question: What does the sign warn about?
          if: {answer: animals, over: 585.0, times_as_likely_as: construction}
          then:
            question: What is the symbol like?
            if: {answer: bent, over: 1.4, times_as_likely_as: zigzag}
            then: {class: Right-Of-Way At Intersection, confidence: 0.39}
            else: {class: Deer Warning, confidence: 0.35}
          else:
            question: What does the sign warn about?
            if: {answer: people, over: 5.8, times_as_likely_as: danger}
            then:
              question: Which mark is on the sign?
              if: {answer: exclamation, over: 1.66, times_as_likely_as: slash}
              then:
                question: Which mark is on the sign?
                if: {answer: dots, over: 0.033}
                then:
                  question: What is on the sign?
                  if: {answer: person, over: 6.21, times_as_likely_as: car}
                  then: {class: Pedestrian Warning, confidence: 0.32}
                  else: {class: Child And Pedestrian Warning, confidence: 0.28}
                else: {class: Pedestrian Warning, confidence: 0.35}
              else: {class: Right-Of-Way At Intersection, confidence: 0.54}
            else:
              question: Which mark is on the sign?
              if: {answer: exclamation, over: 12.1, times_as_likely_as: dots}
              then:
                question: What colour is the sign?
                if: {answer: blue, over: 3.6, times_as_likely_as: yellow}
                then: {class: Exclamation Mark Warning, confidence: 0.31}
                else: {class: Pedestrian Warning, confidence: 0.29}
              else:
                question: Which colour is the symbol?
                if: {answer: red, over: 1.56}
                then: {class: Construction/Road Work Warning, confidence: 0.25}
                else: {class: Traffic Light Warning, confidence: 0.24}
        else:
          question: What does the sign forbid?
          if: {answer: passing, over: 41.6, times_as_likely_as: entry}
          then:
            question: What is on the sign?
            if: {answer: bar, over: 1.67, times_as_likely_as: arrow}
            then: {class: Rough/Bumpy Road Warning, confidence: 0.35}
            else: {class: Double Curve Warning, confidence: 0.32}
          else:
            question: Which colour is the symbol?
            if: {answer: red, over: 0.0422}
            then: {class: Construction/Road Work Warning, confidence: 0.33}
            else: {class: Right-Of-Way At Intersection, confidence: 0.24}
    else:
      question: What colour is the sign?
      if: {answer: blue, over: 1.52}
      then:
        question: Which way does the arrow point?
        if: {answer: up, over: 18.8, times_as_likely_as: down}
        then:
          question: Which way does the arrow point?
          if: {answer: left, over: 69.0, times_as_likely_as: down}
          then:
            question: What is on the sign?
            if: {answer: text, over: 0.0387}
            then:
              question: Which way does the arrow point?
              if: {answer: left, over: 3360.0, times_as_likely_as: around}
              then:
                question: What is on the sign?
                if: {answer: bar, over: 30.0, times_as_likely_as: truck}
                then: {class: Right Arrow, confidence: 0.24}
                else: {class: Left Arrow, confidence: 0.27}
              else: {class: Forward-Right Arrow, confidence: 0.32}
            else: {class: Forward-Left Arrow, confidence: 0.36}
          else:
            question: Which way does the arrow point?
            if: {answer: left, over: 26.8, times_as_likely_as: straight}
            then: {class: Keep-Left Arrow, confidence: 0.22}
            else: {class: Forward Arrow, confidence: 0.42}
        else:
          question: What is on the sign?
          if: {answer: arrow, over: 113.0, times_as_likely_as: truck}
          then:
            question: Which way does the arrow point?
            if: {answer: down, over: 1.34, times_as_likely_as: straight}
            then:
              question: What is the symbol like?
              if: {answer: bent, over: 3.4, times_as_likely_as: crossed}
              then:
                question: Which way does the arrow point?
                if: {answer: left, over: 1.95, times_as_likely_as: right}
                then: {class: Circle Arrow, confidence: 0.26}
                else:
                  question: Which way does the arrow point?
                  if: {answer: left, over: 19.7, times_as_likely_as: down}
                  then: {class: Left Arrow, confidence: 0.26}
                  else:
                    question: What is on the sign?
                    if: {answer: number, over: 1.69, times_as_likely_as: arrow}
                    then: {class: Forward-Right Arrow, confidence: 0.21}
                    else: {class: Keep-Right Arrow, confidence: 0.24}
              else:
                question: What does the sign warn about?
                if: {answer: people, over: 336.0, times_as_likely_as: snow}
                then:
                  question: What is on the sign?
                  if: {answer: person, over: 5.85, times_as_likely_as: animal}
                  then: {class: Keep-Right Arrow, confidence: 0.3}
                  else: {class: Keep-Left Arrow, confidence: 0.29}
                else: {class: Keep-Left Arrow, confidence: 0.32}
            else:
              question: Which way does the arrow point?
              if: {answer: left, over: 373.0, times_as_likely_as: around}
              then:
                question: What is the symbol like?
                if: {answer: straight, over: 16.1, times_as_likely_as: crossed}
                then:
                  question: What is the symbol like?
                  if: {answer: bent, over: 5.78, times_as_likely_as: zigzag}
                  then: {class: Forward-Left Arrow, confidence: 0.32}
                  else:
                    question: What shape is the sign?
                    if: {answer: circle, over: 14.4, times_as_likely_as: octagon}
                    then: {class: Left Arrow, confidence: 0.31}
                    else: {class: Keep-Left Arrow, confidence: 0.32}
                else: {class: Right Arrow, confidence: 0.27}
              else: {class: Circle Arrow, confidence: 0.48}
          else:
            question: What colour is the sign?
            if: {answer: blue, over: 5.6, times_as_likely_as: white}
            then:
              question: Which way does the arrow point?
              if: {answer: straight, over: 1.04, times_as_likely_as: down}
              then:
                question: Which mark is on the sign?
                if: {answer: cross, over: 62.9, times_as_likely_as: snow}
                then: {class: Forward-Left Arrow, confidence: 0.28}
                else: {class: Left Arrow, confidence: 0.25}
              else:
                question: What does the sign warn about?
                if: {answer: people, over: 319.0, times_as_likely_as: lights}
                then: {class: Keep-Right Arrow, confidence: 0.25}
                else: {class: Circle Arrow, confidence: 0.2}
            else:
              question: What shape is the sign?
              if: {answer: circle, over: 12.8, times_as_likely_as: triangle}
              then:
                question: What is on the sign?
                if: {answer: nothing, over: 7.24, times_as_likely_as: number}
                then: {class: Circle Arrow, confidence: 0.19}
                else: {class: End Of Restriction, confidence: 0.25}
              else: {class: End Car Passing Ban, confidence: 0.16}
      else:
        question: What number is on the sign?
        if: {answer: '120', over: 0.00132}
        then:
          question: What colour is the sign?
          if: {answer: red, over: 106.0, times_as_likely_as: gray}
          then:
            question: What shape is the sign?
            if: {answer: circle, over: 0.164}
            then:
              question: Which vehicle is on the sign?
              if: {answer: none, over: 2.0, times_as_likely_as: truck}
              then:
                question: What shape is the sign?
                if: {answer: square, over: 0.193}
                then:
                  question: What colour is the sign?
                  if: {answer: red, over: 1.7}
                  then:
                    question: What is on the sign?
                    if: {answer: nothing, over: 5.71, times_as_likely_as: car}
                    then: {class: No Entry, confidence: 0.27}
                    else:
                      question: Which mark is on the sign?
                      if: {answer: cross, over: 1.71}
                      then: {class: No Entry, confidence: 0.3}
                      else: {class: 20 Kph Limit, confidence: 0.21}
                  else:
                    question: What is the symbol like?
                    if: {answer: bent, over: 1.26, times_as_likely_as: zigzag}
                    then:
                      question: Which colour is the symbol?
                      if: {answer: white, over: 1.08}
                      then: {class: No Entry, confidence: 0.21}
                      else: {class: No Cars Passing, confidence: 0.18}
                    else: {class: End Car Passing Ban, confidence: 0.16}
                else:
                  question: What is on the sign?
                  if: {answer: nothing, over: 369.0, times_as_likely_as: arrow}
                  then:
                    question: What colour is the sign?
                    if: {answer: white, over: 0.0582}
                    then: {class: Empty Circle, confidence: 0.25}
                    else: {class: No Entry, confidence: 0.31}
                  else:
                    question: What is the symbol like?
                    if: {answer: round, over: 41.0}
                    then: {class: 100 Kph Limit, confidence: 0.29}
                    else:
                      question: What colour is the sign?
                      if: {answer: blue, over: 9.1, times_as_likely_as: yellow}
                      then: {class: No Trucks Passing, confidence: 0.2}
                      else: {class: No Cars Passing, confidence: 0.22}
              else:
                question: What is on the sign?
                if: {answer: truck, over: 2.71, times_as_likely_as: bar}
                then:
                  question: What is on the sign?
                  if: {answer: number, over: 219.0, times_as_likely_as: bar}
                  then: {class: 50 Kph Limit, confidence: 0.73}
                  else: {class: No Truck Entry, confidence: 0.69}
                else:
                  question: What is on the sign?
                  if: {answer: number, over: 125.0, times_as_likely_as: person}
                  then:
                    question: What number is on the sign?
                    if: {answer: '100', over: 2.07}
                    then: {class: 100 Kph Limit, confidence: 0.43}
                    else: {class: 120 Kph Limit, confidence: 0.4}
                  else:
                    question: Which mark is on the sign?
                    if: {answer: cross, over: 0.744}
                    then:
                      question: Which way does the arrow point?
                      if: {answer: right, over: 1210.0, times_as_likely_as: around}
                      then:
                        question: What is on the sign?
                        if: {answer: text, over: 4.04, times_as_likely_as: nothing}
                        then: {class: 120 Kph Limit, confidence: 0.18}
                        else: {class: No Trucks Passing, confidence: 0.2}
                      else: {class: No Cars Passing, confidence: 0.26}
                    else: {class: 20 Kph Limit, confidence: 0.21}
            else:
              question: What shape is the sign?
              if: {answer: square, over: 5.12, times_as_likely_as: octagon}
              then: {class: Priority Road, confidence: 0.2}
              else: {class: Stop, confidence: 0.96}
          else:
            question: What shape is the sign?
            if: {answer: square, over: 7.14, times_as_likely_as: octagon}
            then:
              question: What shape is the sign?
              if: {answer: circle, over: 2.53, times_as_likely_as: diamond}
              then:
                question: What is on the sign?
                if: {answer: nothing, over: 0.334}
                then:
                  question: What colour is the sign?
                  if: {answer: white, over: 73.1, times_as_likely_as: yellow}
                  then:
                    question: What colour is the sign?
                    if: {answer: red, over: 11.3, times_as_likely_as: gray}
                    then:
                      question: What is the symbol like?
                      if: {answer: crossed, over: 4.38, times_as_likely_as: zigzag}
                      then: {class: No Speed Limit, confidence: 0.2}
                      else: {class: End Car Passing Ban, confidence: 0.19}
                    else: {class: No Speed Limit, confidence: 0.26}
                  else:
                    question: Which colour is the symbol?
                    if: {answer: yellow, over: 0.885}
                    then: {class: Priority Road, confidence: 0.34}
                    else:
                      question: What is the symbol like?
                      if: {answer: wavy, over: 2.02, times_as_likely_as: straight}
                      then:
                        question: Which vehicle is on the sign?
                        if: {answer: truck, over: 0.029}
                        then: {class: End Car Passing Ban, confidence: 0.17}
                        else:
                          question: What is the symbol like?
                          if: {answer: zigzag, over: 0.0221}
                          then: {class: Right Arrow, confidence: 0.23}
                          else: {class: Empty Circle, confidence: 0.23}
                      else:
                        question: Which colour is the symbol?
                        if: {answer: red, over: 4.25, times_as_likely_as: green}
                        then:
                          question: Which mark is on the sign?
                          if: {answer: dash, over: 0.00757}
                          then: {class: End Truck Passing Ban, confidence: 0.18}
                          else: {class: No Trucks Passing, confidence: 0.18}
                        else:
                          question: What is the symbol like?
                          if: {answer: wavy, over: 1.08, times_as_likely_as: crossed}
                          then: {class: End Truck Passing Ban, confidence: 0.2}
                          else: {class: No Speed Limit, confidence: 0.23}
                else:
                  question: What is the symbol like?
                  if: {answer: straight, over: 18.1, times_as_likely_as: zigzag}
                  then:
                    question: Which way does the arrow point?
                    if: {answer: left, over: 1.17, times_as_likely_as: up}
                    then:
                      question: What colour is the sign?
                      if: {answer: white, over: 3.02, times_as_likely_as: blue}
                      then: {class: No Speed Limit, confidence: 0.21}
                      else: {class: Forward-Left Arrow, confidence: 0.27}
                    else: {class: Keep-Right Arrow, confidence: 0.24}
                  else:
                    question: What does the sign forbid?
                    if: {answer: trucks, over: 0.0686}
                    then: {class: No Truck Entry, confidence: 0.43}
                    else: {class: No Cars Passing, confidence: 0.15}
              else: {class: Priority Road, confidence: 0.41}
            else:
              question: What colour is the sign?
              if: {answer: gray, over: 1.13, times_as_likely_as: yellow}
              then:
                question: What number is on the sign?
                if: {answer: '60', over: 17.0, times_as_likely_as: '70'}
                then:
                  question: Which mark is on the sign?
                  if: {answer: dots, over: 224.0, times_as_likely_as: slash}
                  then: {class: 60 Kph Limit, confidence: 0.22}
                  else:
                    question: What is on the sign?
                    if: {answer: number, over: 2190.0, times_as_likely_as: truck}
                    then: {class: 80 Kph Limit, confidence: 0.39}
                    else: {class: End Of Restriction, confidence: 0.29}
                else: {class: End Of Restriction, confidence: 0.23}
              else:
                question: Which colour is the symbol?
                if: {answer: red, over: 2.19, times_as_likely_as: black}
                then: {class: No Trucks Passing, confidence: 0.17}
                else:
                  question: Which colour is the symbol?
                  if: {answer: yellow, over: 1.14}
                  then: {class: Priority Road, confidence: 0.29}
                  else:
                    question: What colour is the sign?
                    if: {answer: black, over: 358.0, times_as_likely_as: gray}
                    then: {class: Right Arrow, confidence: 0.17}
                    else: {class: End Truck Passing Ban, confidence: 0.18}
        else:
          question: What number is on the sign?
          if: {answer: '50', over: 0.288}
          then:
            question: What number is on the sign?
            if: {answer: '50', over: 15.4, times_as_likely_as: '30'}
            then: {class: 50 Kph Limit, confidence: 0.62}
            else: {class: End Of Restriction, confidence: 0.21}
          else:
            question: What number is on the sign?
            if: {answer: '70', over: 0.0476}
            then: {class: 70 Kph Limit, confidence: 0.96}
            else:
              question: What number is on the sign?
              if: {answer: '30', over: 2.66}
              then: {class: 30 Kph Limit, confidence: 0.96}
              else:
                question: What number is on the sign?
                if: {answer: '20', over: 0.875}
                then: {class: 20 Kph Limit, confidence: 0.96}
                else:
                  question: What number is on the sign?
                  if: {answer: '60', over: 0.443}
                  then: {class: 60 Kph Limit, confidence: 0.73}
                  else:
                    question: What number is on the sign?
                    if: {answer: '80', over: 6.46, times_as_likely_as: '20'}
                    then: {class: 80 Kph Limit, confidence: 0.46}
                    else: {class: 100 Kph Limit, confidence: 0.57}
