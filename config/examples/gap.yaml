# Keys and grown trees against zero-shot and their controls, rebuilt from recorded answers with no model (docs/closing-the-gap.md):
#   snakemake tables --cores 8 --configfile config/examples/gap.yaml
# Remove `recorded` to ask the models afresh.

models:
  siglip: {id: google/siglip-base-patch16-224, backend: clip}

datasets:
  mnist:
    other_trees: {ours: bundle:trees/mnist.yaml, patched: {patch: bundle:trees/mnist.patch.yaml}}
    questions: bundle:trees/grown/mnist.questions.yaml
    traits: bundle:trees/mnist.traits.csv
    prompts: bundle:prompts/open_traits.yaml
  cifar10:
    other_trees: {ours: bundle:trees/cifar10.yaml}
    questions: bundle:trees/grown/cifar10.questions.yaml
    traits: bundle:trees/cifar10.traits.csv
    prompts: bundle:prompts/open_question.yaml
  gtsrb:
    other_trees: {ours: bundle:trees/gtsrb.yaml}
    questions: bundle:trees/grown/gtsrb.questions.yaml
    traits: bundle:trees/gtsrb.traits.csv
    prompts: bundle:prompts/one_listed_prompt.yaml

studies:
  gap:  # fitted on the first 380 images of each dataset's seeded order, and scored on the next 300
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions:
      [zero_shot_scored, zero_shot_centred, zero_shot_calibrated, zero_shot_learned,
       tree_constrained, tree_key, tree_key_centred, all_traits, pool_learned, tree_grown]
    compare: [[tree_key, tree_constrained], [tree_key, zero_shot_scored]]
    controls: true
    fit_images: 380
    fit_first: true
    limit: 300
    recorded: bundle:data/gap/held-out

  gap-flowers:  # fitted on the 100 photos of `train`, and scored on the 200 of `test`
    datasets: [starter-flowers]
    models: [smolvlm-500m, siglip]
    conditions: [zero_shot_scored, zero_shot_learned, tree_constrained, tree_key, tree_key_centred, all_traits]
    recorded: bundle:data/starter/replies

  gap-trees:  # other trees beside the paper's, cross-fitted on the first 300 images
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions: [zero_shot_scored, tree_constrained, tree_calibrated, tree_learned]
    trees: [ours, patched]
    limit: 300
    recorded: bundle:data/gap
