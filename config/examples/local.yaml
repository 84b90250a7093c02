# Needs the extra `local` (`make local`). CUDA or MPS is used when present.
models:
  smolvlm-256m:
    id: HuggingFaceTB/SmolVLM-256M-Instruct
    backend: local
    # gpus: 1  # on a cluster

studies:
  local:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [smolvlm-256m]
    conditions: [zero_shot_named, tree]
    limit: 100
    reference: true
