journal: journal
models:
  toy: {id: toy-2, base_url: "http://127.0.0.1:9/v1", price: {input: 1, output: 2}, budget: 1, patience: 0,
        earlier_urls: any}
datasets:
  colours: {images: colours, tree: tree.yaml, questions: pool.yaml}
studies:
  mine:
    datasets: [colours]
    models: [toy]
    conditions: [zero_shot, tree, tree_search, zero_shot_calibrated, tree_calibrated]
