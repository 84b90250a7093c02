# Every decoder on the paper's trees, cross-fitted on 300 images, from recorded answers (docs/closing-the-gap.md):
#   snakemake tables --cores 8 --configfile config/examples/decoders.yaml
# Remove `recorded` to ask the model afresh.

datasets:
  mnist: {questions: bundle:trees/mnist.questions.yaml, prompts: bundle:prompts/open_question.yaml}
  cifar10: {questions: bundle:trees/cifar10.questions.yaml, prompts: bundle:prompts/open_question.yaml}
  gtsrb: {questions: bundle:trees/gtsrb.questions.yaml}

studies:
  decoders:
    datasets: [mnist, cifar10, gtsrb]
    models: [smolvlm-500m]
    conditions:
      [zero_shot_named, zero_shot_scored, zero_shot_centred, zero_shot_calibrated, zero_shot_learned,
       tree_constrained, tree_vote, tree_search,
       tree_centred, tree_calibrated, tree_learned, tree_learned_pool]
    limit: 300
    limits: {zero_shot_named: 100}
    recorded: bundle:data/gap
