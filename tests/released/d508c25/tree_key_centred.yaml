version: 2
method: tree_key_centred
model:
  id: toy-3
  served: [served-model]
  server: cb871257
fitted_on: 20 images of colours
basis: logprobs
classes: {'0': blue, '1': green, '2': red, '3': yellow}
key:
  confidence: [3.122524750639267e-17, 2.6076965759840913]
  confidence_by_class: {blue: 0.144872, green: 0.144872, red: 0.144872, yellow: 0.144872}
  tree:
    question: Where is it seen?
    answers:
      fire:
        question: Is it bright?
        answers: {'yes': yellow, 'no': red}
      lawn: green
      sea: blue
      sky:
        question: Is it warm?
        answers: {'yes': yellow, 'no': blue}
  prompt: '{question} Answer {choices}.'
  questions:
    Where is it seen?: [fire, lawn, sea, sky]
    Is it bright?: ['yes', 'no']
    Is it warm?: ['yes', 'no']
leanings:
  Is it warm?: [0.045, -0.045]
  Is it bright?: [-0.03, 0.03]
  Where is it seen?: [0.344, 0.001, 0.296, -0.641]
usual:
- question: Is it warm?
  answers: ['yes', 'no']
  prompt: Is it warm? Answer yes or no.
  numbers: DENTwMRQasBDeTG/Nnkxv53fND/2Chw/U/R3PxmymD+nzaY/iRGPP90zkT9vBCU/C+5JP1jkgT9mDH4/mtG9P1d4fj+2dR0/lz8jP7OJiT+0z10/bUK4P7fggT9n3aI/
- question: Is it bright?
  answers: ['yes', 'no']
  prompt: Is it bright? Answer yes or no.
  numbers: 9vVqwF1pY8AjejG/LHkxv20fjz+tQ4I/eXa+P5JFSz9keEQ/aS2eP1cbST8SABs/BqFuP/A+Kj+EFIM/t9YuPyd+vT/8eEc/9oeiP33ttj+sb2E/FheDPyomYj/YQjc/
- question: Where is it seen?
  answers: [fire, lawn, sea, sky]
  prompt: Where is it seen? Answer fire, lawn, sea or sky.
  numbers: w95iwJFpaMD2QGvAdkV4wNqCMb/khjG/+4Uxv5dDBMCuX80/Ik/kP2BEtj8FisQ/B3SkPzhP2D9Sxck/RanRP+2SrT+kN9I/Rdq4Pxh7wj9QB4k/DCq7P10CmD+hcK8/5PSEP6Af5D9798I/oXnuPw==
fitted_images: hwcHB/DwG5sAAORkDw/4+AAABwfw8BsbAADk5A8P+PCHBy0t7GTOTgAAMbkTm9LSAAAtpexszsYAADE5ExPSWocHxsbOTnDxAACPDjHxOTkAAMbGzg5w8QAAjw4x8Tk5kxMTE87GBw8AAPjwMTns7AAAExPOxgcPAAD4eDk57OyTE5ObLS2PDwAAcPDS0mxkAACTGy0tjw8AAHDw0lJs5KUlMbHk5Lk5AABOxhsbzk4AADGx5OSxOQAATsYbk85OpSUxuWRksbEAAE5Om5vORgAAMbFkZLGxAABOTpNbzk6lJbExWlqPDwAAcPClpU7OAACxMVpajw8AAHDwpaVGzrExUtIPD2RsAACTk/DwrS0AAFLSDw9sbAAAk5P4eK0t0lIPDRsbRs4AALkx5OTwcgAADY0bG0bGAAC5OeTk0nLSUi0t+Hi5KQAAUtIHh9KTAAAtbPh4rS0AAFLSB4fS0tJTRkYxOUbGAAC5Oc7GubkAAEZGMblGxgAAuTHOTrm55GRSUlJSkxsAAGzkra2trQAAUlJSUpsbAABk5K0tra3kZK0trS0PhwAA8HhS0lLSAACtLa0lL4cAANB4UtpS0vBwGxPGxrkxAABGzjk55OwAABsTxsa5MQAARs45OWTs8HA5OSGxpaUAAFpazk7GxgAAOTkxsaUtAABS0tbOzk7wcE5GbGTkbAAAG5OTm7m5AABGRmRk5OwAABMTm5u5sfBwsbFSUjExAADOzq2lTk4AALGxUloxMQAAzs6tpU5O8HDORpubePAAAIcPZGRw+AAAh4ebm3jwAACPD2RkOTnwcM5ODwePBwAAcPjw+DGxAADOTg8HhwcAAHj4+Pg5uQ==
