# Nearly every method on the bundled digits and clothes, with controls, from recorded replies:
#   make tables ARGS="--configfile config/examples/every-method.yaml"
studies:
  every-method:
    datasets: [starter-mnist, starter-fashion]
    models: [smolvlm-500m]
    conditions:
      [zero_shot, zero_shot_named, tree,
       zero_shot_scored, zero_shot_centred, zero_shot_calibrated, zero_shot_learned,
       tree_constrained, tree_vote, tree_search, tree_centred, tree_calibrated, tree_learned, tree_learned_pool,
       tree_grown, tree_key, tree_key_centred, all_traits]
    controls: true
    recorded: bundle:data/starter/replies
