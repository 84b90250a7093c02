# vllm serve Qwen/Qwen2.5-VL-7B-Instruct
models:
  qwen2.5-vl:
    id: Qwen/Qwen2.5-VL-7B-Instruct
    base_url: http://localhost:8000/v1
    provider: vllm
    concurrency: 128
    price: {input: 0, output: 0}

studies:
  vllm:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [qwen2.5-vl]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
    image: {min_side: 28}  # Qwen's preprocessing fails on smaller images
