journal: journal
models:
  toy: {id: toy-1, base_url: "http://127.0.0.1:9/v1", price: {input: 1, output: 2}, budget: 1, concurrency: 4, patience: 0}
datasets:
  colours: {images: colours, tree: tree.yaml, questions: pool.yaml, other_trees: {swapped: {patch: patch.yaml}}}
studies:
  mine:
    datasets: [colours]
    models: [toy]
    conditions: [zero_shot, tree, tree_learned_pool]
    trees: [swapped]
