# A patch for the paper's MNIST tree. `myopia tree check --dataset mnist --nodes` lists the fingerprints.
version: 1
changes:
  - node: d0140d59be4e
    swap: [0, 1]
    why: The question on curved strokes sends 1 (yes) to the straight digits, unlike every other 0/1 node.
