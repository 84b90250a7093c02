# The shipped config. Your own (`--configfile my.yaml`; `myopia init` writes one) is merged over it.
# docs/config.md lists every key. `bundle:` stands for the folder that holds the Snakefile.

# A catalogue: only a model that a study names is ever called.
models:
  smolvlm-500m: {id: HuggingFaceTB/SmolVLM-500M-Instruct, backend: local}
  clip: {id: openai/clip-vit-base-patch32, backend: clip}  # used when a study names no CLIP-like model

# The paper's gtsrb, mnist, cifar10 and mscoco need no entry.
datasets:
  starter-flowers:
    title: Flowers
    labels: bundle:data/starter/flowers/labels.csv
    split: test
    fit_split: train
    tree: bundle:trees/flowers.yaml
    traits: bundle:trees/flowers.traits.csv
    prompts: bundle:prompts/flowers.yaml
  starter-mnist:
    title: MNIST digits
    images: bundle:data/starter/digits.parquet
    tree: bundle:trees/mnist.yaml
    questions: bundle:trees/mnist.questions.yaml
    traits: bundle:data/starter/digits.traits.csv
    prompts: bundle:prompts/open_traits.yaml
  starter-fashion:
    title: Fashion-MNIST
    images: bundle:data/starter/fashion.parquet
    tree: bundle:trees/fashion.yaml
    questions: bundle:trees/fashion.questions.yaml
    traits: bundle:data/starter/fashion.traits.csv
    prompts: bundle:prompts/open_question.yaml

studies:
  # Replays recorded replies, so it needs no network, key or torch.
  starter:
    datasets: [starter-flowers, starter-mnist, starter-fashion]
    models: [smolvlm-500m]
    conditions: [zero_shot_scored, zero_shot_learned, tree_constrained, tree_key, all_traits]
    limit: 100
    recorded: bundle:data/starter/replies

  # Rebuilds the paper from the authors' released outputs, and calls no model.
  paper:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    conditions:
      [zero_shot, zero_shot_described, cot, prompt_sweep, tree, tree_history, tree_described,
       label_probe, image_probe, global_list_probe, numbered_probe, clip, clip_described, chils]
    temperatures: [0.7, 0]
    reference: true
