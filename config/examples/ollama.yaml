# OLLAMA_CONTEXT_LENGTH=8192 ollama serve
models:
  qwen3-vl:
    id: qwen3-vl:8b-instruct
    base_url: http://localhost:11434/v1
    price: {input: 0, output: 0}

studies:
  ollama:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [qwen3-vl]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
    image: {min_side: 32}  # this model has crashed Ollama on smaller images
