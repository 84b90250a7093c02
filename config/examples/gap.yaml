# Grown trees against zero-shot and their controls, rebuilt from recorded answers with no model (docs/closing-the-gap.md):
#   snakemake tables --cores 8 --configfile config/examples/gap.yaml
# Remove `recorded` to ask the model afresh.

datasets:
  mnist:
    other_trees: {ours: bundle:trees/mnist.yaml, patched: {patch: bundle:trees/mnist.patch.yaml}}
    questions: bundle:trees/grown/mnist.questions.yaml
    prompts: bundle:prompts/open_question.yaml
  cifar10:
    other_trees: {ours: bundle:trees/cifar10.yaml}
    questions: bundle:trees/grown/cifar10.questions.yaml
    prompts: bundle:prompts/open_question.yaml
  gtsrb:
    other_trees: {ours: bundle:trees/gtsrb.yaml}
    questions: bundle:trees/grown/gtsrb.questions.yaml
    prompts: bundle:prompts/one_listed_prompt.yaml

studies:
  gap:  # fitted on the first 380 images of each dataset's seeded order, and scored on the next 300
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions: [zero_shot_scored, zero_shot_centred, zero_shot_calibrated, zero_shot_learned, pool_learned, tree_grown]
    controls: true
    fit_images: 380
    fit_first: true
    limit: 300
    recorded: bundle:data/gap/held-out

  gap-trees:  # other trees beside the paper's, cross-fitted on the first 300 images
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions: [zero_shot_scored, tree_constrained, tree_calibrated, tree_learned]
    trees: [ours, patched]
    limit: 300
    recorded: bundle:data/gap
