# Model-written. Leaves are class ids.
prompt: "{question} Answer {choices}."
question: What shape is the sign?
answers:
  circle:
    question: What is the sign's main colour?
    answers:
      red:
        question: What is on the sign?
        answers:
          number:
            question: What number is on the sign?
            answers: {20: 0, 30: 1, 50: 2, 60: 3, 70: 4, 80: 5, 100: 7, 120: 8}
          vehicle:
            question: Which vehicle is on the sign?
            answers:
              car: 9
              truck:
                question: How many vehicles are on the sign?
                answers: {one: 16, two: 10}
              none: 15
          bar: 17
          nothing: 15
      blue:
        question: Which way does the arrow point?
        answers:
          left: 34
          right: 33
          up:
            question: Does the arrow split in two?
            answers:
              yes:
                question: Which side does the symbol lean to?
                answers: {left: 37, right: 36}
              no: 35
          down:
            question: Which side does the symbol lean to?
            answers: {left: 39, right: 38}
          round: 40
      white:
        question: Is there a number on the sign?
        answers:
          yes: 6
          no:
            question: Which vehicle is on the sign?
            answers: {car: 41, truck: 42, none: 32}
  triangle:
    question: Is the triangle upside down?
    answers:
      yes: 13
      no:
        question: What does the symbol show?
        answers:
          person:
            question: Who is on the sign?
            answers: {worker: 25, children: 28, walker: 27, cyclist: 29}
          animal: 31
          vehicle: 23
          road:
            question: What is the symbol like?
            answers:
              straight: 24
              bent:
                question: Which side does the symbol lean to?
                answers: {left: 19, right: 20}
              zigzag: 21
              wavy: 22
          mark:
            question: Which mark is on the sign?
            answers: {exclamation: 18, cross: 11, snowflake: 30, dots: 26}
  diamond: 12
  octagon: 14
