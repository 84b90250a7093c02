# Load a vision model in LM Studio, then: lms server start
models:
  qwen3-vl:
    id: qwen/qwen3-vl-8b  # as `lms ls` shows it
    base_url: http://localhost:1234/v1
    provider: lmstudio
    price: {input: 0, output: 0}

studies:
  lm-studio:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [qwen3-vl]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
