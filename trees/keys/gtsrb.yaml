version: 3
method: tree_key
model:
  id: HuggingFaceTB/SmolVLM-500M-Instruct
  backend: local
  served: [HuggingFaceTB/SmolVLM-500M-Instruct@753c175]
fitted_on: 380 images of GTSRB
marks: ['The replies of HuggingFaceTB/SmolVLM-500M-Instruct are recorded from an earlier run, not asked afresh.']
basis: exact
classes: {'0': 20 Kph Limit, '1': 30 Kph Limit, '2': 50 Kph Limit, '3': 60 Kph Limit, '4': 70 Kph Limit, '5': 80 Kph Limit, '6': End Of Restriction, '7': 100 Kph
    Limit, '8': 120 Kph Limit, '9': No Cars Passing, '10': No Trucks Passing, '11': Right-Of-Way At Intersection, '12': Priority Road, '13': Yield, '14': Stop, '15': Empty
    Circle, '16': No Truck Entry, '17': No Entry, '18': Exclamation Mark Warning, '19': Left Curve Warning, '20': Right Curve Warning, '21': Double Curve Warning,
  '22': Rough/Bumpy Road Warning, '23': Slippery Road Warning, '24': Merging/Narrow Lanes Warning, '25': Construction/Road Work Warning, '26': Traffic Light Warning,
  '27': Pedestrian Warning, '28': Child And Pedestrian Warning, '29': Bicycle Warning, '30': Ice/Snow Warning, '31': Deer Warning, '32': No Speed Limit, '33': Right
    Arrow, '34': Left Arrow, '35': Forward Arrow, '36': Forward-Right Arrow, '37': Forward-Left Arrow, '38': Keep-Right Arrow, '39': Keep-Left Arrow, '40': Circle
    Arrow, '41': End Car Passing Ban, '42': End Truck Passing Ban}
prompts: {clip_superclass_fallback: 'An image where the answer to the question ''{question}'' is ''{answer}''.'}
key:
  confidence: [1.0757267101009902, 0.4794126924190045]
  confidence_by_class: {20 Kph Limit: -0.321418, 30 Kph Limit: -0.480952, 50 Kph Limit: -0.052871, 60 Kph Limit: 0.934859, 70 Kph Limit: 0.459174, 80 Kph Limit: 0.234,
    100 Kph Limit: -0.647487, 120 Kph Limit: 0.127154, No Cars Passing: -0.146082, No Trucks Passing: -0.808536, Right-Of-Way At Intersection: -0.882666, Priority Road: 0.287403,
    Yield: -1.682546, Stop: 0.145247, Empty Circle: -1.05223, No Truck Entry: 0.554794, Exclamation Mark Warning: 0.462667, Left Curve Warning: -0.289944, Right Curve Warning: -0.811317,
    Rough/Bumpy Road Warning: -0.509155, Slippery Road Warning: -0.121439, Merging/Narrow Lanes Warning: 1.25665, Construction/Road Work Warning: 1.099722, Pedestrian Warning: 0.0627,
    Bicycle Warning: 0.810966, Ice/Snow Warning: 1.29613, Deer Warning: -0.587448, No Speed Limit: 1.629168, Right Arrow: -0.531785, Left Arrow: -1.114556, Forward Arrow: 0.204149,
    Forward-Right Arrow: -0.256385, Forward-Left Arrow: 0.619763, Keep-Right Arrow: -0.250823, Keep-Left Arrow: -0.814393, End Car Passing Ban: 1.148911}
  tree:
    question: What shape is the sign?
    leads:
      circle | diamond:
        question: What colour is the sign?
        leads:
          blue:
            question: Which way does the arrow point?
            answers:
              around: Circle Arrow
              left:
                question: Does the arrow split in two?
                answers:
                  'yes': Forward-Left Arrow
                  'no':
                    question: Does the arrow point down?
                    answers: {'yes': Keep-Left Arrow, 'no': Left Arrow}
              right:
                question: Does the arrow point down?
                answers:
                  'yes': Keep-Right Arrow
                  'no':
                    question: Does the arrow split in two?
                    answers: {'yes': Forward-Right Arrow, 'no': Right Arrow}
              up: Forward Arrow
          gray | red | white:
            question: What shape is the sign?
            answers:
              circle:
                question: What is on the sign?
                leads:
                  bar | car | nothing | truck:
                    question: Are there two vehicles on the sign?
                    answers:
                      'yes':
                        question: Which vehicle is on the sign?
                        answers:
                          car:
                            question: What colour is the sign?
                            leads:
                              gray | white:
                                question: Is the sign crossed out?
                                answers: {'yes': End Car Passing Ban, 'no': No Cars Passing}
                              red: No Cars Passing
                          truck:
                            question: Is the sign crossed out?
                            answers: {'yes': End Truck Passing Ban, 'no': No Trucks Passing}
                      'no':
                        question: Which vehicle is on the sign?
                        answers:
                          none:
                            question: Is the sign crossed out?
                            answers:
                              'yes': No Speed Limit
                              'no':
                                question: What is on the sign?
                                answers: {bar: No Entry, nothing: Empty Circle}
                          truck: No Truck Entry
                  number | text:
                    question: What number is on the sign?
                    leads:
                      20 | 30 | 120:
                        question: What number is on the sign?
                        answers: {'20': 20 Kph Limit, '30': 30 Kph Limit, '120': 120 Kph Limit}
                      '50': 50 Kph Limit
                      60 | 70 | 80:
                        question: What number is on the sign?
                        answers:
                          '60': 60 Kph Limit
                          '70': 70 Kph Limit
                          '80':
                            question: Is the sign crossed out?
                            answers: {'yes': End Of Restriction, 'no': 80 Kph Limit}
                      '100': 100 Kph Limit
              diamond: Priority Road
          yellow: Priority Road
      octagon: Stop
      triangle:
        question: What symbol is on the sign?
        leads:
          animal | arrow | bumps | car | children | cross | lines | person | snow | worker | zigzag:
            question: What symbol is on the sign?
            leads:
              animal | arrow | bumps | car:
                question: What is on the sign?
                leads:
                  animal: Deer Warning
                  arrow | car | symbol:
                    question: What symbol is on the sign?
                    leads:
                      arrow | bumps:
                        question: What is on the sign?
                        answers:
                          arrow:
                            question: Which way does the arrow point?
                            answers: {left: Left Curve Warning, right: Right Curve Warning}
                          symbol: Rough/Bumpy Road Warning
                      car: Slippery Road Warning
              children | cross | lines | person | snow | worker | zigzag:
                question: What does the sign warn about?
                leads:
                  children | narrowing | people | snow:
                    question: What symbol is on the sign?
                    answers: {children: Child And Pedestrian Warning, lines: Merging/Narrow Lanes Warning, person: Pedestrian Warning, snow: Ice/Snow Warning}
                  construction: Construction/Road Work Warning
                  crossroads | curves:
                    question: What symbol is on the sign?
                    answers: {cross: Right-Of-Way At Intersection, zigzag: Double Curve Warning}
          bicycle: Bicycle Warning
          exclamation: Exclamation Mark Warning
          lights | nothing:
            question: What symbol is on the sign?
            answers: {lights: Traffic Light Warning, nothing: Yield}
  prompt: '{question}'
  questions:
    What shape is the sign?: [circle, diamond, octagon, triangle]
    What colour is the sign?: [blue, gray, red, white, yellow]
    Which way does the arrow point?: [around, left, right, up]
    Does the arrow split in two?: ['yes', 'no']
    Does the arrow point down?: ['yes', 'no']
    What is on the sign?: [animal, arrow, bar, bicycle, car, nothing, number, person, symbol, text, truck]
    Are there two vehicles on the sign?: ['yes', 'no']
    Which vehicle is on the sign?: [bicycle, car, none, truck]
    Is the sign crossed out?: ['yes', 'no']
    What number is on the sign?: ['20', '30', '50', '60', '70', '80', '100', '120']
    What symbol is on the sign?: [animal, arrow, bar, bicycle, bumps, car, children, cross, exclamation, letters, lights, lines, nothing, number, person, snow, truck,
      worker, zigzag]
    What does the sign warn about?: [animals, bicycles, bumps, children, construction, crossroads, curves, danger, lights, narrowing, people, skidding, snow]
calibrated_for: e30205e5601b
numbers: sha256:0fc16e4b6c3c7eb3
