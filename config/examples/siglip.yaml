# The three CLIP-style baselines on the full subsets. Needs the extra `local`.
models:
  siglip: {id: google/siglip-base-patch16-224, backend: clip}

studies:
  siglip:
    datasets: [gtsrb, mnist, cifar10]
    models: [siglip]
    conditions: [clip, clip_described, chils]
