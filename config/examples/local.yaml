# Needs the extra `local` (`make local`). See docs/local-models.md.
models:
  smolvlm-256m:
    id: HuggingFaceTB/SmolVLM-256M-Instruct
    backend: local
    # gpus: 1  # on a cluster
  # To run this one, add it to the study's models.
  qwen3-vl-8b:
    id: Qwen/Qwen3-VL-8B-Instruct
    backend: local
    gpus: 2  # the layers are spread over both
    mem_mb: 32000
    processor_kwargs: {max_pixels: 401408}

studies:
  local:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [smolvlm-256m]
    conditions: [zero_shot_named, tree]
    limit: 100
    reference: true
