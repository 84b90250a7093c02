# Every decoder against zero-shot, rebuilt from recorded answers with no model (docs/closing-the-gap.md):
#   snakemake tables --cores 8 --configfile config/examples/gap.yaml
# Remove `recorded` to ask the model afresh.

datasets:
  mnist:
    other_trees: {ours: bundle:trees/mnist.yaml, patched: {patch: bundle:trees/mnist.patch.yaml}}
    questions: bundle:trees/mnist.questions.yaml
    prompts: bundle:prompts/open_question.yaml
  cifar10:
    other_trees: {ours: bundle:trees/cifar10.yaml}
    questions: bundle:trees/cifar10.questions.yaml
    prompts: bundle:prompts/open_question.yaml
  gtsrb:
    other_trees: {ours: bundle:trees/gtsrb.yaml}
    questions: bundle:trees/gtsrb.questions.yaml

studies:
  gap:  # the paper's trees
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions:
      [zero_shot_named, zero_shot_scored, zero_shot_centred, zero_shot_calibrated, zero_shot_learned,
       tree_constrained, tree_vote, tree_whole, tree_search,
       tree_centred, tree_calibrated, tree_learned, tree_learned_pool]
    limit: 300
    limits: {tree_whole: 100, zero_shot_named: 100}
    recorded: bundle:data/gap

  gap-trees:  # the same images, with other trees beside the paper's
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions: [zero_shot_scored, tree_constrained, tree_calibrated, tree_learned]
    trees: [ours, patched]
    limit: 300
    recorded: bundle:data/gap
